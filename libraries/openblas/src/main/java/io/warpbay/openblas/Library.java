package io.warpbay.openblas;

import io.warpbay.array.DType;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.linker.Linker;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.loader.NativeLoader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.zip.CRC32;

/** OpenBLAS in this process. It is never unloaded, and a later bundle finds it under the same path. */
final class Library {
    private static final List<String> FILES =
            List.of("libgcc_s.so.1", "libquadmath.so.0", "libgfortran.so.5", "libopenblas.so.0", "libopenblas.dll");
    /** Its parallel LU keeps more on the stack than a Java thread has. */
    private static final long STACK_BYTES = 64 << 20;

    private final Linker linker;
    private final long handle;
    /** The thread ends when it is idle, so nothing needs closing. */
    private final Executor caller =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Library::newThread);

    private Library(Linker linker, Path file) {
        this.linker = linker;
        handle = linker.open(file.toString());
        // Its search for NaN would also read the memory for results. The solver has set such values aside.
        linker.compute(handle, "LAPACKE_set_nancheck", 0);
    }

    /** Unpacks it below a folder, and loads it. */
    static Library load(Path cache) throws IOException {
        Platform platform = Platform.named(Platform.currentName())
                .orElseThrow(() -> new IOException("it has no build for " + Platform.currentName()));
        Map<String, byte[]> files = new LinkedHashMap<>();
        CRC32 fingerprint = new CRC32();
        for (String name : FILES) {
            try (InputStream in = Library.class.getResourceAsStream(
                    "/payload/org/bytedeco/openblas/" + platform.presetName() + "/" + name)) {
                if (in != null) {
                    byte[] content = in.readAllBytes();
                    files.put(name, content);
                    fingerprint.update(content);
                }
            }
        }
        NativeLoader loader = NativeLoader.open(cache, platform);
        Path folder = loader.cache().resolve("openblas-" + Long.toHexString(fingerprint.getValue()));
        Path last = folder;
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            last = CacheFiles.publish(folder.resolve(file.getKey()), file.getValue());
        }
        return new Library(loader.linker(), last);
    }

    /** Returns BLAS's letter for a type. */
    static String letterOf(DType type) {
        return switch (type) {
            case FLOAT32 -> "s";
            case FLOAT64 -> "d";
            case COMPLEX64 -> "c";
            default -> "z";
        };
    }

    /**
     * Calls a function that uses all cores, and so takes its turn. It waits also if it is interrupted, since the
     * arguments' memory must stay until then.
     */
    int call(String function, Object... arguments) {
        // By itself it would not see a container's limit.
        int cores = Runtime.getRuntime().availableProcessors();
        return CompletableFuture.supplyAsync(() -> inTurn(cores, () -> callHere(function, arguments)), caller)
                .join();
    }

    /** Takes a turn for work that spreads its {@linkplain #callHere calls} over the cores itself. */
    void withoutThreads(Runnable work) {
        inTurn(1, () -> {
            work.run();
            return 0;
        });
    }

    /** Calls a function that needs little stack, within {@link #withoutThreads}. */
    int callHere(String function, Object... arguments) {
        return linker.compute(handle, function, arguments);
    }

    Memory memory() {
        return new Memory();
    }

    private synchronized int inTurn(int threads, IntSupplier work) {
        callHere("openblas_set_num_threads", threads);
        return work.getAsInt();
    }

    private static Thread newThread(Runnable task) {
        return Daemons.newThread("warpbay-openblas", task, STACK_BYTES);
    }

    /** The memory outside the heap that some calls need. Any thread may allocate. */
    final class Memory implements AutoCloseable {
        private final Queue<ByteBuffer> buffers = new ConcurrentLinkedQueue<>();

        ByteBuffer allocate(DType type, long elements) {
            ByteBuffer buffer =
                    linker.allocate(Math.toIntExact(elements * type.bytes())).order(ByteOrder.nativeOrder());
            buffers.add(buffer);
            return buffer;
        }

        @Override
        public void close() {
            buffers.forEach(linker::free);
        }
    }
}
