package io.warpbay.internal.log;

/** The service that takes messages, and knows how much debugging is asked for. */
public interface Diagnostics {
    /** Opens a tap as far as the switches say, from now on, and returns what shuts it for good. */
    Runnable attach(Tap tap);

    /** Takes a whole message on the thread that caused it. It never blocks, and calls neither CUDA nor a logger. */
    void report(LogSource source, System.Logger.Level level, String text);

    /** Tells whether each operation is to be reported or waited for. It is quick enough for every launch. */
    boolean isWatching();

    /** Tells whether each operation is to be waited for. */
    boolean isSynchronous();
}
