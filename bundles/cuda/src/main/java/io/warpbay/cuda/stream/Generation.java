package io.warpbay.cuda.stream;

import io.warpbay.internal.worker.Ending;
import org.jspecify.annotations.Nullable;

/** All that a GPU has made since its last fault. The next one loses it; a planned change of worker does not. */
public final class Generation {
    /** That of what no fault can take. */
    public static final Generation LASTING = new Generation();

    private volatile @Nullable Ending ending;

    Generation() {}

    /** Tells whether a fault has ended it. */
    public boolean isLost() {
        return ending != null;
    }

    /** Throws if so, about what is named as the start of a sentence. */
    public void check(String what) {
        Ending end = ending;
        if (end != null) {
            throw end.lost(what);
        }
    }

    void lose(Ending cause) {
        ending = cause;
    }
}
