package io.warpbay.osgi;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.blas.Blas;
import io.warpbay.device.DeviceKind;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.wiring.FrameworkWiring;

/** Each test has a new container in the same JVM, on the stand-in driver. */
@RunWith(PaxExam.class)
public class OnStandInTest extends Container {
    @Configuration
    public Option[] configuration() {
        return warpbayWith(StandIn.driver());
    }

    @Test
    public void matmulFollowsTheCublasBundle() throws Exception {
        await(Blas.class);
        try (Scope scope = await(ArrayService.class).openScope()) {
            NDArray x = scope.empty(DType.FLOAT32, 99, 99);
            assertEquals(1, Trace.of(() -> x.matmul(x)).count("cublasGemmStridedBatchedEx_64"));
            warpbayBundle("cublas").stop();
            assertFalse(has(Blas.class));
            assertEquals(1, Trace.of(() -> x.matmul(x)).count("cuLaunchKernel"));
            warpbayBundle("cublas").start();
            assertEquals(1, Trace.of(() -> x.matmul(x)).count("cublasGemmStridedBatchedEx_64"));
        }
    }

    @Test
    public void stoppingTheDeviceFreesEverythingAndTheCpuDoesNotStandIn() throws Exception {
        NDArray x = await(ArrayService.class).openScope().ones(DType.FLOAT32, 99, 99);
        x.matmul(x);
        warpbayBundle("cuda").stop();
        assertFalse(has(ArrayService.class) || has(Blas.class) || has(CudaKernels.class));
        assertThrows(IllegalStateException.class, x::toFloatArray);
        assertTrue(Trace.soFar().count("cuMemPoolCreate") > 0);
        assertEquals(List.of(), Trace.soFar().faults());
        warpbayBundle("cuda").start();
        assertGpuWorks();
    }

    @Test
    public void theToolkitIsFoundAgainAfterARefresh() throws Exception {
        assertGpuWorks();
        refresh("loader");
        assertGpuWorks();
    }

    @Test
    public void whatAProgramStillHoldsAfterARefreshGivesAClearError() throws Exception {
        ArrayService arrays = await(ArrayService.class);
        Scope scope = arrays.openScope();
        NDArray x = scope.empty(DType.FLOAT32, 99, 99);
        Blas blas = await(Blas.class);
        CudaKernels kernels = await(CudaKernels.class);
        ToolkitService toolkits = await(ToolkitService.class);
        refresh("common");
        for (Runnable call : List.<Runnable>of(
                arrays::openScope,
                x::sqrt,
                x::argmax,
                x::transpose,
                () -> x.matmul(x),
                () -> scope.linspace(0, 1, 3),
                () -> blas.gemm(1, x, x, 0, x),
                () -> kernels.compile("__global__ void k(float* x) {}", "k"),
                scope.device()::memory,
                () -> toolkits.swap(Preference.AUTOMATIC))) {
            assertThrows(IllegalStateException.class, call::run);
        }
        scope.close();
    }

    private void refresh(String name) throws InterruptedException {
        CountDownLatch refreshed = new CountDownLatch(1);
        context.getBundle(0)
                .adapt(FrameworkWiring.class)
                .refreshBundles(List.of(warpbayBundle(name)), event -> refreshed.countDown());
        assertTrue(refreshed.await(1, TimeUnit.MINUTES));
    }

    private void assertGpuWorks() throws InterruptedException {
        try (Scope scope = await(ArrayService.class).openScope()) {
            assertEquals(DeviceKind.CUDA, scope.device().kind());
            NDArray x = scope.array(new int[] {4, 2});
            assertArrayEquals(new int[] {4, 2}, x.toIntArray());
            assertEquals(1, Trace.of(() -> x.sum().eval()).count("cuLaunchKernel"));
        }
    }
}
