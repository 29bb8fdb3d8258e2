package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Capture;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The threads that are running work for a recording, on any device. */
public final class Takes {
    private final Map<Thread, Take> byThread = new ConcurrentHashMap<>();

    /** Throws if this thread is among them. */
    public void refuse(String what) {
        if (current() != null) {
            throw Capture.refusal(what);
        }
    }

    @Nullable
    Take current() {
        return byThread.isEmpty() ? null : byThread.get(Thread.currentThread());
    }

    void run(Take take, Runnable work) {
        byThread.put(Thread.currentThread(), take);
        try {
            work.run();
        } finally {
            byThread.remove(Thread.currentThread());
        }
    }
}
