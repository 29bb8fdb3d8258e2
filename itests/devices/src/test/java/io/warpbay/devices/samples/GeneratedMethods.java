package io.warpbay.devices.samples;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Writes and compiles classes of random Java. Each has {@code long evaluate(long, long)}, and a kernel {@code run} that
 * calls it for each pair in an array.
 */
public final class GeneratedMethods {
    public static final int CLASSES = 16;

    private static final int METHODS = 4;
    private static final List<String> TYPES = List.of("byte", "short", "char", "int", "long", "float", "double");
    private static final List<String> LITERALS = List.of(
            "0",
            "1",
            "-1",
            "7",
            "33",
            "65",
            "0x80000000",
            "0x7fffffff",
            "0x8000000000000000L",
            "123456789012345L",
            "0.1f",
            "-0.0f",
            "1e-40f",
            "3e38f",
            "0.1",
            "-2.5e-310",
            "1e19",
            "Float.NaN",
            "Double.NEGATIVE_INFINITY");

    private final Random random;
    private int method;
    private int names;

    private GeneratedMethods(int seed) {
        random = new Random(seed * 7919L);
    }

    public static List<Class<?>> compile(Path folder) throws IOException, ClassNotFoundException {
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-nowarn", "-cp", System.getProperty("java.class.path")));
        for (int seed = 0; seed < CLASSES; seed++) {
            arguments.add(
                    Files.writeString(folder.resolve("Seed" + seed + ".java"), new GeneratedMethods(seed).source(seed))
                            .toString());
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new AssertionError("The generated code does not compile");
        }
        ClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, GeneratedMethods.class.getClassLoader());
        List<Class<?>> classes = new ArrayList<>();
        for (int seed = 0; seed < CLASSES; seed++) {
            classes.add(loader.loadClass("Seed" + seed));
        }
        return classes;
    }

    private String source(int seed) {
        StringBuilder methods = new StringBuilder();
        for (method = 0; method < METHODS; method++) {
            methods.append("""
                    static long m%s(long x, long y) {
                    byte vbyte = (byte) x; short vshort = (short) y; char vchar = (char) (x >> 9); int vint = (int) y; long vlong = x;
                    float vfloat = (x & 2) == 0 ? Float.intBitsToFloat((int) x) : (short) x / 8f;
                    double vdouble = (y & 2) == 0 ? Double.longBitsToDouble(y) : (int) y / 1024.0;
                    boolean flag = x < y; long hash = 0;
                    %s
                    %s
                    return mix(hash, vbyte, vshort, vchar, vint, vlong, vfloat, vdouble, flag);
                    }
                    """.formatted(
                            method,
                            TYPES.stream()
                                    .map(type -> type + "[] a" + type + " = new " + type + "[4];")
                                    .collect(Collectors.joining()),
                            block(3, 10, false)));
        }
        return """
                public class Seed%s {
                %s
                static long mix(long hash, byte b, short s, char c, int i, long l, float f, double d, boolean flag) {
                  hash = ((((hash * 31 + b) * 31 + s) * 31 + c) * 31 + i) * 31 + l;
                  return (hash * 31 + Float.floatToIntBits(f)) * 31 + Double.doubleToLongBits(d) + (flag ? 1 : 0);
                }
                public static long evaluate(long x, long y) { return m0(x, y) + 3 * m1(y, x) + 5 * m2(x, y) + 7 * m3(y, x); }
                public static void run(io.warpbay.kernel.GridThread thread, long[] pairs, long[] results) {
                  int i = thread.globalX();
                  if (i < results.length) results[i] = evaluate(pairs[2 * i], pairs[2 * i + 1]);
                }
                }""".formatted(seed, methods);
    }

    private String block(int depth, int statements, boolean inLoop) {
        return Stream.generate(() -> statement(depth, inLoop))
                .limit(statements)
                .collect(Collectors.joining("\n", "{\n", "\n}"));
    }

    private String statement(int depth, boolean inLoop) {
        String counter = "n" + names++;
        String type = pick(TYPES);
        return switch (random.nextInt(depth == 0 ? 7 : 13)) {
            case 0, 1 -> place(type) + " = " + value(type, 3) + "; hash = hash * 33 + " + bits(type) + ";";
            case 2 -> place(type) + pick(List.of(" += ", " -= ", " *= ")) + value(pick(TYPES), 2) + ";";
            case 3 -> "v" + type + " = " + place(type) + pick(List.of("++", "--")) + "; flag ^= " + condition(1) + ";";
            case 4 -> "hash = mix(hash, vbyte, vshort, vchar, vint, vlong, vfloat, vdouble, flag);";
            case 5 ->
                "if (" + condition(1) + " && (hash & 7) == 3) "
                        + (inLoop ? pick(List.of("break;", "continue;")) : "return hash;");
            case 6 -> "if (" + condition(1) + " && (hash & 31) == 5) return hash + " + bits(type) + ";";
            case 7, 8 ->
                "if (" + condition(2) + ") " + block(depth - 1, 2, inLoop) + " else " + block(depth - 1, 1, inLoop);
            case 9 ->
                "for (int %1$s = vint & 3; %1$s < 5; %1$s++) { vint += %1$s; %2$s }"
                        .formatted(counter, block(depth - 1, 3, true));
            case 10 ->
                "int %1$s = 3; do %2$s while (--%1$s > 0 && %3$s);"
                        .formatted(counter, block(depth - 1, 2, true), condition(1));
            case 11 ->
                "switch (%s & 7) { case 0: case 1: %s case 2: %s break; case 4: default: %s }"
                        .formatted(
                                value("int", 1),
                                block(depth - 1, 1, inLoop),
                                block(depth - 1, 1, inLoop),
                                block(depth - 1, 1, inLoop));
            default ->
                "vlong += switch (vbyte %% 3 * 1000) { case -1000 -> %s; case 2000 -> %s; default -> 1L; };"
                        .formatted(value("long", 2), value("long", 2));
        };
    }

    private String place(String type) {
        return random.nextInt(4) == 0 ? "a" + type + "[vbyte & 3]" : "v" + type;
    }

    private static String bits(String type) {
        return type.equals("float")
                ? "Float.floatToIntBits(vfloat)"
                : type.equals("double") ? "Double.doubleToLongBits(vdouble)" : "v" + type;
    }

    private String condition(int depth) {
        String type = pick(TYPES);
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0, 1 ->
                "(" + place(type) + pick(List.of(" < ", " <= ", " > ", " >= ", " == ", " != ")) + value(type, depth)
                        + ")";
            case 2 -> "flag";
            case 3 -> "!" + condition(depth - 1);
            default -> "(" + condition(depth - 1) + pick(List.of(" && ", " || ", " ^ ")) + condition(depth - 1) + ")";
        };
    }

    private String value(String type, int depth) {
        if (depth == 0) {
            return "((" + type + ") "
                    + (random.nextInt(4) == 0 ? pick(LITERALS) : place(random.nextBoolean() ? type : pick(TYPES)))
                    + ")";
        }
        boolean real = type.equals("float") || type.equals("double");
        String a = value(type, depth - 1);
        String b = value(type, random.nextInt(depth));
        return "((" + type + ") ("
                + switch (random.nextInt(9)) {
                    case 0, 1 -> a + pick(List.of(" + ", " - ", " * ")) + b;
                    case 2 -> a + pick(List.of(" / ", " % ")) + (real ? b : "(" + b + " | 1)");
                    case 3 ->
                        real
                                ? a + " * " + b + " + " + place(type)
                                : a + pick(List.of(" << ", " >> ", " >>> ")) + value("int", 0);
                    case 4 ->
                        real
                                ? "Math.fma(" + a + ", " + b + ", " + place(type) + ")"
                                : a + pick(List.of(" & ", " | ", " ^ ~")) + b;
                    case 5 -> pick(List.of("-(", "Math.abs(", "Math.round(", "Math.sqrt(", "Math.floor(")) + a + ")";
                    case 6 -> condition(0) + " ? " + a + " : " + b;
                    case 7 -> pick(List.of("Math.min(", "Math.max(")) + a + ", " + b + ")";
                    default -> value(pick(TYPES), depth - 1);
                }
                + "))";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
