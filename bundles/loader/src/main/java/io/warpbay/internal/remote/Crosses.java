package io.warpbay.internal.remote;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells how a method is called in another process, if that is not a plain round trip. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Crosses {
    /** Returns the way. */
    Way value();

    /** The ways. */
    enum Way {
        /** The caller waits for the outcome. Other calls may overtake one that lasts. */
        ROUND_TRIP,
        /** The same, and the arrays among the arguments come back as the call has left them. */
        WITH_ARRAYS,
        /** The caller does not wait. It is done before any later call begins, and its failure ends the process. */
        ONE_WAY,
        /** It has no arguments and always the same result, so it is called once. */
        ONCE,
        /**
         * It has no arguments and sets a state of the thread, so it is repeated before each of that thread's calls of
         * other objects.
         */
        BEFORE_EACH
    }
}
