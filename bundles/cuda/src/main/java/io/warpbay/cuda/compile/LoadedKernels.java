package io.warpbay.cuda.compile;

import static java.util.Objects.requireNonNull;

import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.driver.Cubin;
import io.warpbay.cuda.stream.ExclusiveCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * The modules that are loaded on one GPU. Their number is bounded: the least recently used ones are unloaded. A
 * module's monitor guards its loading; the compiler and the exclusive calls run under it.
 */
public final class LoadedKernels {
    private final Context context;
    private final ExclusiveCalls calls;
    private final Runnable drain;
    private final int capacity;
    private final Map<Object, Loaded> modules = new ConcurrentHashMap<>();

    /** Counts uses. A race on it only blurs the order of eviction. */
    private long clock;

    /** Starts without modules. {@code drain} waits for all kernels that have been launched. */
    public LoadedKernels(Context context, ExclusiveCalls calls, Runnable drain, int capacity) {
        this.context = context;
        this.calls = calls;
        this.drain = drain;
        this.capacity = capacity;
    }

    /** Returns the module with a key, loaded until it is closed. Threads that want the same one compile it once. */
    public Loaded acquire(Object key, Supplier<Cubin> code) {
        Loaded module = modules.get(key);
        while (module == null || !module.hold()) {
            evictIfFull();
            module = modules.computeIfAbsent(key, unused -> new Loaded());
        }
        try {
            if (!module.ready) {
                module.load(code);
            }
            return module;
        } catch (RuntimeException | Error e) {
            module.close();
            throw e;
        }
    }

    /** Tells whether a module is loaded, or being loaded. */
    public boolean has(Object key) {
        return modules.containsKey(key);
    }

    /** Returns the size of block that has been chosen for a module, or zero. It needs no hold, and no native call. */
    public int knownBlockSize(Object key) {
        Loaded module = modules.get(key);
        return module == null ? 0 : module.blockSize;
    }

    /** Forgets the modules of a worker that has ended. */
    public void renew() {
        modules.clear();
    }

    /** Unloads everything. */
    public void destroy() {
        modules.values().forEach(Loaded::unload);
    }

    private void evictIfFull() {
        List<Loaded> evicted = evict();
        if (!evicted.isEmpty()) {
            drain.run();
            calls.changeModules(() -> evicted.forEach(Loaded::unload));
        }
    }

    private synchronized List<Loaded> evict() {
        if (modules.size() < capacity) {
            return List.of();
        }
        List<Map.Entry<Object, Long>> byLastUse = new ArrayList<>();
        modules.forEach((key, module) -> byLastUse.add(Map.entry(key, module.lastUse)));
        byLastUse.sort(Map.Entry.comparingByValue());
        List<Loaded> evicted = new ArrayList<>();
        for (Map.Entry<Object, Long> use : byLastUse) {
            Object key = use.getKey();
            if (evicted.size() <= capacity / 4
                    && requireNonNull(modules.get(key)).holders.compareAndSet(0, -1)) {
                evicted.add(modules.remove(key));
            }
        }
        return evicted;
    }

    /** A hold on a module. */
    public final class Loaded implements AutoCloseable {
        /** Negative once it is evicted. */
        private final AtomicInteger holders = new AtomicInteger();

        private volatile boolean ready;
        private long lastUse = ++clock;
        private long handle;
        private long[] functions = {};
        // What the driver has told of the first function, or zero. A race only asks twice.
        private int maxThreads;
        private int maxSharedBytes;
        private int blockSize;

        /** Returns the function for one of the code's symbols. */
        public long function(int index) {
            return functions[index];
        }

        /** Returns the most threads in a block of the first function. */
        public int maxThreads() {
            if (maxThreads == 0) {
                maxThreads = context.maxThreads(functions[0]);
            }
            return maxThreads;
        }

        /** Lets the first function have as much dynamic shared memory as it can, and returns that. */
        public int maxSharedBytes() {
            if (maxSharedBytes == 0) {
                maxSharedBytes = context.allowMostSharedBytes(functions[0]);
            }
            return maxSharedBytes;
        }

        /** Returns the size of block that {@code choice} gave when it was first asked. */
        public int blockSize(ToIntFunction<Loaded> choice) {
            if (blockSize == 0) {
                blockSize = choice.applyAsInt(this);
            }
            return blockSize;
        }

        /** Takes a second hold, which needs a {@link #close()} of its own. */
        public void holdAgain() {
            holders.incrementAndGet();
        }

        @Override
        public void close() {
            holders.decrementAndGet();
        }

        private boolean hold() {
            lastUse = ++clock;
            return holders.updateAndGet(count -> count < 0 ? count : count + 1) > 0;
        }

        private synchronized void load(Supplier<Cubin> code) {
            if (!ready) {
                Cubin cubin = code.get();
                // With lazy loading, asking for a function is what loads it.
                calls.changeModules(() -> {
                    handle = handle != 0 ? handle : context.loadModule(cubin.image());
                    functions = cubin.symbols().stream()
                            .mapToLong(symbol -> context.function(handle, symbol))
                            .toArray();
                });
                ready = true;
            }
        }

        private void unload() {
            if (handle != 0) {
                context.unloadModule(handle);
            }
        }
    }
}
