package io.warpbay.cuda.memory;

import io.warpbay.internal.host.ProcessRegistry;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.memory.UsedBytes;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** One pool's part in the user's limits for a GPU, which hold for all Warpbays in the JVM together. */
final class MemoryLimits {
    private final long hard;
    private final long soft;
    final UsedBytes used = new UsedBytes();

    /** For each pool on this GPU, its bytes in use, and what makes it take its share of the soft limit anew. */
    private final Map<AtomicLong, Runnable> pools;

    MemoryLimits(Gpu gpu, Settings settings) {
        hard = settings.get(Key.HARD_LIMIT)
                .map(size -> size.of(gpu.totalBytes()))
                .orElse(Long.MAX_VALUE);
        soft = Math.min(
                hard,
                settings.get(Key.SOFT_LIMIT)
                        .map(size -> size.of(gpu.totalBytes()))
                        .orElse(Long.MAX_VALUE));
        pools = ProcessRegistry.members("MemoryPools", gpu.uuid().toString());
    }

    /** {@code onNewShare} runs on the thread of whichever pool comes or goes. */
    void join(Runnable onNewShare) {
        pools.put(used.now, soft == Long.MAX_VALUE ? () -> {} : onNewShare);
        pools.values().forEach(Runnable::run);
    }

    void leave() {
        pools.remove(used.now);
        pools.values().forEach(Runnable::run);
    }

    /** Returns how much this pool may hold before it gives freed memory back. */
    long share() {
        return soft == Long.MAX_VALUE ? soft : soft / Math.max(1, pools.size());
    }

    /** Counts bytes as in use, unless they would pass the hard limit. */
    boolean charge(long bytes) {
        if (hard == Long.MAX_VALUE) {
            used.add(bytes);
            return true;
        }
        synchronized (pools) {
            boolean fits = bytes <= hard - usedByAll();
            used.add(fits ? bytes : 0);
            return fits;
        }
    }

    void refund(long bytes) {
        used.add(-bytes);
    }

    String whyRefused() {
        long others = usedByAll() - used.now.get();
        return "That would pass the setting " + Key.HARD_LIMIT.name() + " of " + hard + " bytes"
                + (others > 0 ? ", of which other applications in this JVM have " + others : "")
                + "; close arrays earlier, or raise it.";
    }

    private long usedByAll() {
        return pools.keySet().stream().mapToLong(AtomicLong::get).sum();
    }
}
