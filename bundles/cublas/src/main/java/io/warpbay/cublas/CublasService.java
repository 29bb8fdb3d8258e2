package io.warpbay.cublas;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.MatmulLibrary;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.ToolkitSlot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The services of cuBLAS, on whichever toolkit is in use. The library, which is large, is loaded on first use. */
final class CublasService implements Blas, MatmulLibrary {
    private static final List<String> SYMBOLS =
            List.of("cublasCreate_v2", "cublasSetWorkspace_v2", "cublasGemmStridedBatchedEx_64", "cublasGetStatusName");
    private static final int FIRST_WITH_BFLOAT16 = 8;
    private static final CublasState STATE = new CublasState();

    private final ToolkitSlot slot;
    private final RecentProducts recent = new RecentProducts();
    private final Gate gate = new Gate("cuBLAS");
    private final Map<ActiveToolkit, Gemm> byToolkit = new ConcurrentHashMap<>();

    /**
     * By the library's files, the latest last. The one before is kept for a swap back, since destroying a handle stalls
     * the GPU.
     */
    private final Map<List<Path>, Gemm> bound = new LinkedHashMap<>();

    CublasService(ToolkitSlot slot) {
        this.slot = slot;
    }

    static boolean mayRun(ActiveToolkit active) {
        return active.obstacle(STATE).isEmpty();
    }

    static boolean isThere(ActiveToolkit active) {
        return mayRun(active) && active.arrivals().isPresent(CublasState.NAME);
    }

    @Override
    public void gemm(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        ((ComputeDevice) c.device()).checkUsable();
        if (!gate.call(() -> run(alpha, a, b, beta, c))) {
            throw new IllegalStateException(
                    "The toolkit in use has no cuBLAS any more. Use matmul, or swap to one that has.");
        }
    }

    @Override
    public boolean multiply(NDArray a, NDArray b, NDArray product) {
        DType type = product.dtype();
        if (!type.isFloating()
                || product.device()
                        .capability()
                        .filter(gpu -> type != DType.BFLOAT16 || gpu.major() >= FIRST_WITH_BFLOAT16)
                        .isEmpty()) {
            return false;
        }
        // A swap ends the old toolkit's download, and then the new one's is waited for.
        for (ActiveToolkit awaited = null; !slot.current().equals(awaited); ) {
            awaited = slot.current();
            if (!byToolkit.containsKey(awaited) && mayRun(awaited)) {
                awaited.arrivals().await(CublasState.NAME, false);
            }
        }
        AtomicBoolean done = new AtomicBoolean();
        gate.runIfOpen(() -> done.set(run(1, a, b, 0, product)));
        return done.get();
    }

    /** Checks the next toolkit's library, and sees to it that no call has to wait for a handle or a kernel. */
    void prepare(ActiveToolkit next, List<ComputeDevice> devices) {
        gate.runIfOpen(() -> {
            Optional<Gemm> now = Optional.ofNullable(byToolkit.get(slot.current()));
            for (ComputeDevice device : devices) {
                try (Rehearsal rehearsal = new Rehearsal(device, recent)) {
                    if (isThere(next)) {
                        rehearsal.withLibrary(
                                loaded(next),
                                now.map(old -> old.handles().count(device)).orElse(0));
                    } else {
                        rehearsal.withOwnKernel();
                    }
                }
            }
        });
    }

    void retireOthers() {
        gate.runIfOpen(() -> unneeded().forEach(gemm -> gemm.handles().destroy()));
    }

    void close() {
        gate.close(() -> bound.values().forEach(gemm -> gemm.handles().destroy()));
    }

    private boolean run(double alpha, NDArray a, NDArray b, double beta, NDArray c) {
        return slot.call(active -> {
            Gemm gemm = byToolkit.get(active);
            if (gemm == null && !isThere(active)) {
                return false;
            }
            (gemm != null ? gemm : loaded(active)).run(alpha, a, b, beta, c);
            return true;
        });
    }

    private synchronized List<Gemm> unneeded() {
        byToolkit.keySet().removeIf(active -> !active.equals(slot.current()));
        List<Gemm> others = bound.values().stream()
                .filter(gemm -> !byToolkit.containsValue(gemm))
                .toList();
        List<Gemm> older = others.subList(0, Math.max(0, others.size() - 1));
        bound.values().removeAll(older);
        return older;
    }

    private synchronized Gemm loaded(ActiveToolkit active) {
        List<Path> files;
        try {
            files = active.toolkit().offer().files(CublasState.NAME);
        } catch (IOException e) {
            throw new WarpbayException("The cuBLAS of " + active.toolkit() + " has gone: " + e.getMessage(), e);
        }
        Gemm gemm = bound.remove(files);
        if (gemm == null) {
            Cublas cublas = active.toolkit()
                    .bind(CublasState.NAME, SYMBOLS, Cublas.class, "io.warpbay.cublas.bound.PresetCublas");
            gemm = new Gemm(cublas, new Handles(cublas), recent);
        }
        bound.put(files, gemm);
        byToolkit.put(active, gemm);
        return gemm;
    }
}
