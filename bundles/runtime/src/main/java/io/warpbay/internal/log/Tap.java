package io.warpbay.internal.log;

import java.util.Optional;

/** The log of one loaded library. */
public interface Tap {
    /** Returns whose it is. */
    LogSource source();

    /** Returns why it cannot be forwarded, as the end of a sentence. */
    Optional<String> obstacle();

    /** Asks the library for so much from now on. */
    void open(Verbosity verbosity);
}
