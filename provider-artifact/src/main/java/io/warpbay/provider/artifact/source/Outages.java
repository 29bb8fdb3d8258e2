package io.warpbay.provider.artifact.source;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Remembers for a minute which sources cannot be reached, so that each further release or component is not waited for.
 */
public final class Outages {
    private static final long MEMORY_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Map<String, Outage> bySource = new ConcurrentHashMap<>();

    void check(String source) throws Unreachable {
        Outage outage = bySource.get(source);
        if (outage != null && outage.isRecent()) {
            throw new Unreachable(outage.reason);
        }
    }

    void note(String source, String reason) {
        bySource.merge(
                source, new Outage(reason, System.nanoTime()), (known, fresh) -> known.isRecent() ? known : fresh);
    }

    private record Outage(String reason, long since) {
        boolean isRecent() {
            return System.nanoTime() - since < MEMORY_NANOS;
        }
    }

    /** A source gave no answer at all. */
    static final class Unreachable extends IOException {
        private static final long serialVersionUID = 1;

        Unreachable(String reason) {
            super(reason);
        }
    }
}
