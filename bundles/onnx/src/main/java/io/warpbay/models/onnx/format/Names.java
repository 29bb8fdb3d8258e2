package io.warpbay.models.onnx.format;

/** A file's names in messages. */
public final class Names {
    private static final int MOST_SHOWN = 100;

    private Names() {}

    /** Returns a name short and on one line. */
    public static String printable(String name) {
        return (name.length() > MOST_SHOWN ? name.substring(0, MOST_SHOWN) + "..." : name)
                .replaceAll("\\p{Cntrl}", "?");
    }

    /** The same in quotes. */
    public static String quoted(String name) {
        return "'" + printable(name) + "'";
    }
}
