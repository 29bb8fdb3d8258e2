package io.warpbay.system.hosts;

import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.blas.Blas;
import io.warpbay.device.CudaException;
import io.warpbay.device.DeviceService;
import io.warpbay.device.Event;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import java.util.List;
import java.util.concurrent.CompletionException;

/** Makes a GPU fail for good. On the stand-in driver, the script does that at the same launch. */
public final class FailingKernel {
    private FailingKernel() {}

    public static void main(String[] args) throws Exception {
        try (Warpbay warpbay = Warpbay.start()) {
            ArrayService arrays = warpbay.service(ArrayService.class);
            DeviceService devices = warpbay.service(DeviceService.class);
            Blas blas = warpbay.service(Blas.class);
            Scope onCpu =
                    arrays.openScope(devices.devices().get(devices.devices().size() - 1));
            Scope scope = arrays.openScope();
            NDArray x = scope.array(new float[] {1, 2, 3, 4}).reshape(2, 2);
            HostBuffer pinned = scope.hostBuffer(8);
            Event event = scope.mark();
            Kernel wild = warpbay.service(CudaKernels.class)
                    .compile("__global__ void k(float* x) { x[1LL << 40] = 1; }", "k");
            CudaException first = failureOf(() -> {
                wild.launch(Grid.of(1, 1), x);
                scope.synchronize();
            });
            System.out.println(first.getMessage());
            for (Runnable call : List.<Runnable>of(
                    x::toFloatArray,
                    () -> x.add(1),
                    x::sum,
                    () -> x.matmul(x),
                    () -> blas.gemm(1, x, x, 0, x),
                    () -> wild.launch(Grid.of(1, 1), x),
                    arrays::openScope,
                    () -> scope.empty(DType.INT8, 1),
                    event::await,
                    pinned::bytes,
                    scope.device()::memory,
                    () -> event.whenDone().toCompletableFuture().join())) {
                CudaException failure = failureOf(call);
                Footprint.require(failure.getCause() == first.getCause() && failure.code() == 700, failure);
            }
            for (int i = 0;
                    i < 500
                            && warpbay.service(ReportService.class)
                                            .report()
                                            .devices()
                                            .size()
                                    > 1;
                    i++) {
                Thread.sleep(10);
            }
            Thread.sleep(200);
            Footprint.require(devices.devices().equals(List.of(onCpu.device())), devices.devices());
            for (Class<?> type : List.of(Blas.class, CudaKernels.class)) {
                try {
                    throw new AssertionError(warpbay.service(type) + " is still there");
                } catch (WarpbayException e) {
                    Footprint.require(e.getMessage().contains("CUDA_ERROR_ILLEGAL_ADDRESS"), e);
                }
            }
            scope.close();
            Footprint.require(
                    warpbay.service(ReportService.class).report().condition() == Report.Condition.FAILED,
                    "It is reported as sound");
            Footprint.require(
                    onCpu.arange(5).sum().toLong() == 10
                            && arrays.openScope(onCpu.device()).arange(4).sum().toLong() == 6,
                    "The CPU is wrong");
            System.out.println("The CPU lives on");
        }
    }

    private static CudaException failureOf(Runnable call) {
        try {
            call.run();
        } catch (CudaException e) {
            return e;
        } catch (CompletionException e) {
            return (CudaException) e.getCause();
        }
        throw new AssertionError("A call went through");
    }
}
