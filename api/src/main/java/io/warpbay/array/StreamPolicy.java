package io.warpbay.array;

/** Which stream runs a scope's work. Results are the same either way: work on one array is always ordered. */
public enum StreamPolicy {
    /** The stream of the enclosing scope, or else the one that all threads share on the device. */
    SHARED,
    /** A stream that the scope has to itself while it is open, so that its work can overlap or overtake other work. */
    OWN
}
