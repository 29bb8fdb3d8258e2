package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Capture;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads that are running work for a recording, on any device. */
public final class Takes {
    private final Map<Thread, Take> byThread = new ConcurrentHashMap<>();

    /** Cheaper to ask than the map's size, and every operation asks. */
    private final AtomicInteger running = new AtomicInteger();

    /** Throws if this thread is among them. */
    public void refuse(String what) {
        if (current() != null) {
            throw Capture.refusal(what);
        }
    }

    @Nullable
    Take current() {
        return running.get() == 0 ? null : byThread.get(Thread.currentThread());
    }

    void run(Take take, Runnable work) {
        byThread.put(Thread.currentThread(), take);
        running.incrementAndGet();
        try {
            work.run();
        } finally {
            running.decrementAndGet();
            byThread.remove(Thread.currentThread());
        }
    }
}
