package io.warpbay.javakernel.translate;

import org.jspecify.annotations.Nullable;

/** The body of one C function as it grows, and the line of Java that it has come to. */
final class Statements {
    private final Functions functions;
    private final String leave;
    private final StringBuilder text = new StringBuilder();
    private String place;
    private boolean canFail;

    Statements(Functions functions, boolean returnsValue, String place) {
        this.functions = functions;
        this.leave = returnsValue ? "return {};" : "return;";
        this.place = place;
    }

    void add(String statement) {
        text.append("  ").append(statement).append('\n');
    }

    void assign(String variable, String value) {
        add(variable + " = " + value + ";");
    }

    void label(String name) {
        text.append(name).append(":;\n");
    }

    void beginLine(String file, int line) {
        place = file + ":" + line;
        add("// line " + line);
    }

    void checkIndex(String array, String index) {
        if (functions.checksBounds) {
            failIf("!" + array + ".has(" + index + ")", null, index);
        }
    }

    void failIf(String condition, @Nullable String arithmetic, String index) {
        canFail = true;
        add("if (%s) { fault.raise(%s, %s); %s }"
                .formatted(condition, functions.site(place, arithmetic), index, leave));
    }

    void leaveIfFailed() {
        canFail = true;
        add("if (fault.raised) " + leave);
    }

    String place() {
        return place;
    }

    boolean canFail() {
        return canFail;
    }

    String text() {
        return text.toString();
    }
}
