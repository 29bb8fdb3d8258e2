package io.warpbay.internal.log;

/** How much a source is asked for. Each includes those before it. */
public enum Verbosity {
    OFF,
    ERRORS,
    WARNINGS,
    HINTS,
    EVERYTHING;

    /** Tells whether it takes a level. */
    public boolean includes(System.Logger.Level level) {
        Verbosity least = switch (level) {
            case ERROR -> ERRORS;
            case WARNING -> WARNINGS;
            case INFO -> HINTS;
            default -> EVERYTHING;
        };
        return compareTo(least) >= 0;
    }
}
