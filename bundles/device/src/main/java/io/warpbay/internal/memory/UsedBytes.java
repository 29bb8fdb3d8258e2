package io.warpbay.internal.memory;

import io.warpbay.device.Device;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the bytes that arrays have on a device, and the most that they have had. */
public final class UsedBytes {
    /** Of the JDK's own type, so that Warpbays in other class loaders can read it. */
    public final AtomicLong now = new AtomicLong();

    private final AtomicLong peak = new AtomicLong();

    /** Takes a negative number for what is freed. */
    public void add(long bytes) {
        long total = now.addAndGet(bytes);
        if (total > peak.get()) {
            peak.accumulateAndGet(total, Math::max);
        }
    }

    /** Implements {@link Device#peakBytes}. */
    public long peak() {
        return Math.max(peak.get(), now.get());
    }

    /** Implements {@link Device#resetPeak}. */
    public void resetPeak() {
        peak.set(now.get());
    }
}
