package io.warpbay.osgi;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.warpbay.array.ArrayService;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.blas.Blas;
import io.warpbay.device.Device;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;

/** Each test has a new container, on a machine whose only driver is a stub. */
@RunWith(PaxExam.class)
public class WithoutGpuTest extends Container {
    @Configuration
    public Option[] configuration() {
        return warpbayWith(StandIn.stub());
    }

    @Test
    public void everyBundleStartsAndOnlyWhatCanRunIsOffered() throws Exception {
        try (Scope scope = await(ArrayService.class).openScope()) {
            assertArrayEquals(
                    new long[] {1, 5}, scope.arange(4).reshape(2, 2).sum(1).toLongArray());
        }
        Report report = await(ReportService.class).report();
        for (String name :
                List.of("api", "runtime", "loader", "device", "array", "cpu", "cuda", "cublas", "provider.local")) {
            assertEquals(name, Bundle.ACTIVE, warpbayBundle(name).getState());
        }
        assertFalse(has(CudaKernels.class));
        assertEquals(1, context.getServiceReferences(Blas.class, null).size());
        assertEquals(
                1,
                context.getServiceReferences(Blas.class, "(warpbay.device.id=cpu)")
                        .size());
        assertEquals(
                1,
                context.getServiceReferences(Device.class, "(&(warpbay.device.id=cpu)(warpbay.device.default=true))")
                        .size());
        assertTrue(report.libraries().get(0).reason().contains("stub"));
    }

    @Test
    public void aBundleThatLetsGoLosesItsScopesAndNoOtherDoes() throws Exception {
        NDArray own = await(ArrayService.class).openScope().arange(3).eval();
        Bundle other = warpbayBundle("api");
        NDArray others = other.getBundleContext()
                .getService(context.getServiceReference(ArrayService.class))
                .openScope()
                .arange(100)
                .eval();
        other.stop();
        assertThrows(IllegalStateException.class, others::sum);
        assertEquals(24, own.device().memory().usedBytes());
        assertEquals(3, own.sum().toLong());
    }

    @Test
    public void configurationAdminSetsTheDevice() throws Exception {
        await(ArrayService.class);
        var settings = await(ConfigurationAdmin.class).getConfiguration("io.warpbay", "?");
        settings.update(FrameworkUtil.asDictionary(Map.of("warpbay.device", "cuda")));
        eventually(() -> !has(ArrayService.class));
        settings.update(FrameworkUtil.asDictionary(Map.of("warpbay.device", "cpu")));
        await(ArrayService.class);
        assertEquals(
                new Report.Setting("warpbay.device", "cpu", "Configuration Admin"),
                await(ReportService.class).report().settings().get(0));
    }

    @Test
    public void aProviderThatThrowsHarmsNoOther() throws Exception {
        await(ArrayService.class);
        CountDownLatch asked = new CountDownLatch(1);
        context.registerService(
                ToolkitProvider.class,
                new ToolkitProvider() {
                    @Override
                    public String name() {
                        return "broken";
                    }

                    @Override
                    public List<ToolkitOffer> offers(ToolkitRequest request) {
                        asked.countDown();
                        throw new IllegalStateException("This provider always fails");
                    }
                },
                null);
        assertTrue(asked.await(1, TimeUnit.MINUTES));
        assertEquals(
                List.of("local"),
                await(ReportService.class).report().candidates().stream()
                        .map(Report.Candidate::provider)
                        .toList());
    }
}
