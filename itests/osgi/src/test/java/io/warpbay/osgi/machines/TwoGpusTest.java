package io.warpbay.osgi.machines;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.blas.Blas;
import io.warpbay.device.Device;
import io.warpbay.dnn.Dnn;
import io.warpbay.monitor.GpuMonitor;
import io.warpbay.osgi.Container;
import io.warpbay.quantum.StateVectors;
import io.warpbay.quantum.TensorNetworks;
import io.warpbay.standin.StandIn;
import io.warpbay.tensor.Tensors;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceEvent;

/** A GPU of capability 6.1, and one of 9.0. */
@RunWith(PaxExam.class)
public class TwoGpusTest extends Container {
    @Configuration
    public Option[] configuration() {
        return everyLibraryWith(StandIn.driverOf("mixed"));
    }

    @Test
    public void cudnnServesTheSecondAlone() throws Exception {
        NDArray onFirst = await(ArrayService.class).openScope().empty(DType.FLOAT32, 4);
        assertArrayEquals(new String[] {"cuda:1"}, (String[])
                context.getServiceReference(Dnn.class).getProperty(Device.ID));
        assertEquals(
                1,
                context.getServiceReferences(Blas.class, "(&(warpbay.device.id=cuda:0)(warpbay.device.id=cuda:1))")
                        .size());
        assertEquals(
                warpbayBundle("cudnn"), context.getServiceReference(Dnn.class).getBundle());
        Dnn dnn = await(Dnn.class);
        assertEquals(
                "cudnn is not available on cuda:0. It serves cuda:1. Not cuda:0: This release needs capability 7.5 or newer, not 6.1. An older release of it serves that GPU.",
                assertThrows(IllegalStateException.class, () -> dnn.softmax(onFirst, 0))
                        .getMessage());
    }

    @Test
    public void aSwapToAToolkitWithoutALibraryWithdrawsThatServiceAndNoOther() throws Exception {
        Path withoutCudnn = Files.createTempDirectory(StandIn.checkout().resolve("itests/osgi/target"), "toolkit");
        for (File file : StandIn.completeToolkit()
                .toFile()
                .listFiles(each -> !each.getName().contains("cudnn"))) {
            Files.createLink(withoutCudnn.resolve(file.getName()), file.toPath());
        }
        await(ArrayService.class);
        List<String> withdrawn = new CopyOnWriteArrayList<>();
        context.addServiceListener(
                event -> {
                    if (event.getType() == ServiceEvent.UNREGISTERING) {
                        withdrawn.addAll(
                                List.of((String[]) event.getServiceReference().getProperty(Constants.OBJECTCLASS)));
                    }
                },
                "(&(objectClass=io.warpbay.*)(!(objectClass=*ToolkitOffer)))");
        configure(Map.of("warpbay.toolkit.path", withoutCudnn.toString()));
        eventually(() -> report().toolkit().orElseThrow().root().equals(withoutCudnn));
        assertEquals(List.of(Dnn.class.getName()), withdrawn);
        assertTrue(Stream.of(Blas.class, GpuMonitor.class, Tensors.class, StateVectors.class, TensorNetworks.class)
                .allMatch(this::has));
        assertTrue(reasonOf("cudnn"), reasonOf("cudnn").contains("It lacks libcudnn_graph.so.9."));
        configure(Map.of());
        await(Dnn.class);
    }

    @Test
    public void whatNoActiveBundleServesNamesTheBundleOrWhyItIsOff() throws Exception {
        NDArray x = await(ArrayService.class).openScope().empty(DType.COMPLEX64, 2, 2);
        assertTrue(assertThrows(WarpbayException.class, x::fft)
                .getMessage()
                .matches("On cuda:0 this needs cufft. .* It lacks libcufft.so.11. .*"));
        warpbayBundle("cusolver").stop();
        assertTrue(assertThrows(WarpbayException.class, x::inv)
                .getMessage()
                .endsWith("io.warpbay:warpbay-embed-cusolver, or in a container install warpbay-cusolver."));
    }
}
