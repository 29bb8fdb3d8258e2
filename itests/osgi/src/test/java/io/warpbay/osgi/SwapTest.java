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
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.log.LogService;
import io.warpbay.report.ReportService;
import io.warpbay.report.TenantService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.ToolkitListener;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.management.ObjectName;
import org.apache.felix.hc.api.HealthCheck;
import org.apache.felix.hc.api.Result;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceRegistration;

/** Changes under a running application, on the stand-in driver. */
@RunWith(PaxExam.class)
public class SwapTest extends Container {
    private final List<String> withdrawn = new CopyOnWriteArrayList<>();

    @Configuration
    public Option[] configuration() {
        return warpbayWith(StandIn.driver());
    }

    @Test
    public void configurationAdminSwapsAndNoServiceGoesUnlessItsLibraryDoes() throws Exception {
        NDArray x = await(ArrayService.class)
                .openScope()
                .array(new float[] {1, 2, 3, 4})
                .reshape(2, 2);
        Blas blas = await(Blas.class);
        BlockingQueue<ToolkitListener.Change> changes = listen();
        configure(Map.of("warpbay.toolkit.path", StandIn.toolkit(12).toString()));
        assertEquals(
                "12.9",
                changes.poll(1, TimeUnit.MINUTES)
                        .after()
                        .orElseThrow()
                        .version()
                        .orElseThrow()
                        .toString());
        for (Class<?> type : List.of(Blas.class, CudaKernels.class, Device.class)) {
            assertEquals(
                    1,
                    context.getServiceReferences(type, "(warpbay.toolkit.version=12.9)")
                            .size());
        }
        blas.gemm(1, x, x, 0, x.copy());
        assertEquals(List.of(), withdrawn);

        configure(Map.of("warpbay.libraries.disabled", "cublas"));
        changes.poll(1, TimeUnit.MINUTES);
        assertEquals(List.of("Blas"), withdrawn);
        assertThrows(IllegalStateException.class, () -> blas.gemm(1, x, x, 0, x.copy()));
        NDArray large = x.scope().empty(DType.FLOAT32, 99, 99);
        assertEquals(1, Trace.of(() -> large.matmul(large)).count("cuLaunchKernel"));
        assertArrayEquals(new float[] {1, 2, 3, 4}, x.toFloatArray(), 0);
    }

    @Test
    public void providersThatComeAndGoSwapAndTheLastTakesTheServicesAlong() throws Exception {
        NDArray x = await(ArrayService.class).openScope().array(new int[] {4, 2});
        await(Blas.class);
        ToolkitOffer same = await(ToolkitOffer.class);
        BlockingQueue<ToolkitListener.Change> changes = listen();
        warpbayBundle("provider.local").stop();
        ServiceRegistration<?> other = context.registerService(
                ToolkitProvider.class,
                new ToolkitProvider() {
                    @Override
                    public String name() {
                        return "other";
                    }

                    @Override
                    public List<ToolkitOffer> offers(ToolkitRequest request) {
                        return List.of(same);
                    }
                },
                null);
        assertEquals(
                "other", changes.poll(1, TimeUnit.MINUTES).after().orElseThrow().provider());
        assertArrayEquals(new int[] {4, 2}, x.toIntArray());
        assertEquals(List.of(), withdrawn);

        other.unregister();
        assertEquals(Optional.empty(), changes.poll(1, TimeUnit.MINUTES).after());
        assertEquals(List.of("ArrayService", "CudaKernels", "Blas"), withdrawn);
        assertEquals(List.of(), Trace.soFar().faults());
        assertEquals(Result.Status.CRITICAL, await(HealthCheck.class).execute().getStatus());

        warpbayBundle("provider.local").start();
        await(Blas.class);
        assertEquals(
                DeviceKind.CUDA, await(ArrayService.class).openScope().device().kind());
    }

    @Test
    public void aChangeOfDriverWaitsWholeForARestartAndABadValueChangesNothing() throws Exception {
        await(ArrayService.class);
        assertEquals(Result.Status.OK, await(HealthCheck.class).execute().getStatus());
        listen();
        configure(Map.of(
                "warpbay.driver.compat",
                "false",
                "warpbay.toolkit.path",
                StandIn.toolkit(12).toString()));
        eventually(() -> report().notes().toString().contains("warpbay.driver.compat is waiting for a restart"));
        assertEquals(StandIn.toolkit(13), report().toolkit().orElseThrow().root());
        assertEquals(Result.Status.WARN, await(HealthCheck.class).execute().getStatus());
        configure(Map.of("warpbay.toolkit.version", "new"));
        eventually(() -> report().notes().toString().contains("must be major.minor"));
        assertEquals(List.of(), withdrawn);
    }

    @Test
    public void aQuotaStopsOneTenantAloneAndItsMemoryGoesWithIt() throws Exception {
        Scope own = await(ArrayService.class).openScope();
        Bundle bundle = warpbayBundle("common");
        Scope other = bundle.getBundleContext()
                .getService(context.getServiceReference(ArrayService.class))
                .openScope();
        NDArray first = other.empty(DType.UINT8, 600);
        configure(Map.of("warpbay.tenant.quota.IO.warpbay.common", "1kB"));
        TenantService tenants = await(TenantService.class);
        eventually(() -> tenants.usage()
                .equals(List.of(new TenantService.Usage("io.warpbay.common", "cuda:0", 600, OptionalLong.of(1000)))));
        assertTrue(assertThrows(OutOfDeviceMemoryException.class, () -> other.empty(DType.UINT8, 401))
                .getMessage()
                .contains("warpbay.tenant.quota.io.warpbay.common"));
        assertThrows(OutOfDeviceMemoryException.class, () -> other.hostBuffer(401));
        own.empty(DType.UINT8, 5000).close();
        first.close();
        assertEquals(
                List.of(new TenantService.Usage("io.warpbay.common", "cuda:0", 0, OptionalLong.of(1000))),
                tenants.usage());
        other.empty(DType.UINT8, 1000);
        ObjectName bean =
                new ObjectName("io.warpbay:type=Warpbay,framework=" + context.getProperty(Constants.FRAMEWORK_UUID));
        assertTrue(ManagementFactory.getPlatformMBeanServer()
                .getAttribute(bean, "UsedBytes")
                .toString()
                .contains("key=io.warpbay.common on cuda:0, value=1000"));
        assertEquals("AS_ASKED", ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "Condition"));
        assertTrue(ManagementFactory.getPlatformMBeanServer()
                .getAttribute(bean, "Summary")
                .toString()
                .startsWith("Using CUDA"));

        bundle.stop();
        assertEquals(List.of(), tenants.usage());
        assertEquals(0, own.device().memory().usedBytes());
        warpbayBundle("console").stop();
        assertFalse(ManagementFactory.getPlatformMBeanServer().isRegistered(bean));
    }

    private BlockingQueue<ToolkitListener.Change> listen() throws InterruptedException {
        // The first choice has been told of once the report is out.
        await(ReportService.class).report();
        Thread.sleep(200);
        context.addServiceListener(event -> {
            String type = ((String[]) event.getServiceReference().getProperty(Constants.OBJECTCLASS))
                    [0].replaceAll(".*\\.", "");
            if (event.getType() == ServiceEvent.UNREGISTERING && type.matches("ArrayService|CudaKernels|Blas")) {
                withdrawn.add(type);
            }
        });
        BlockingQueue<ToolkitListener.Change> changes = new LinkedBlockingQueue<>();
        context.registerService(ToolkitListener.class, changes::add, null);
        return changes;
    }

    @Test
    public void configurationAdminSwitchesALogThatReachesABundleStartedLater() throws Exception {
        NDArray x = await(ArrayService.class).openScope().ones(DType.FLOAT32, 2, 2);
        await(Blas.class);
        warpbayBundle("cublas").stop();
        LogService logs = await(LogService.class);
        configure(Map.of("warpbay.debug", "cublas"));
        eventually(() -> logs.switches().get("cublas"));
        warpbayBundle("cublas").start();
        Blas blas = await(Blas.class);
        assertEquals(1, Trace.of(() -> blas.gemm(1, x, x, 0, x.copy())).count("cublasLtLoggerSetMask"));
        int before = Trace.soFar().lines().size();
        warpbayBundle("cublas").stop();
        eventually(() -> Trace.soFar().lines().stream().skip(before).anyMatch("cublasLtLoggerSetMask 0"::equals));
    }
}
