package io.warpbay.devices.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.warpbay.CudaVersion;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.CudaException;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Convolution;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.log.LogCapture;
import io.warpbay.log.LogService;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.sparse.Sparse;
import io.warpbay.sparse.SparseMatrix;
import io.warpbay.testkit.TestScopes;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.slf4j.LoggerFactory;

@Isolated
@Tag("not-emulated")
class LogsTest {
    private static final String KERNEL = "extern \"C\" __global__ void spoilt(char* x) {}";

    private final Logger root = (Logger) LoggerFactory.getLogger("io.warpbay");
    private final ListAppender<ILoggingEvent> heard = new ListAppender<>();

    @TempDir
    Path home;

    @BeforeEach
    void listen() {
        TestScopes.library(Dnn.class);
        assumeTrue(
                TestScopes.service(ReportService.class)
                                .report()
                                .driver()
                                .orElseThrow()
                                .version()
                                .compareTo(CudaVersion.parse("12.9"))
                        >= 0,
                "This driver has no log");
        heard.start();
        root.addAppender(heard);
        root.setAdditive(false);
        root.setLevel(Level.DEBUG);
    }

    @AfterEach
    void stopListening() {
        root.setLevel(null);
        root.setAdditive(true);
        root.detachAppender(heard);
    }

    @Test
    void realMessagesArriveBeforeAndAfterASwap(TestReporter reporter) throws IOException {
        spoilTheKernel();
        try (Warpbay warpbay = start()) {
            warpbay.service(LogService.class).forward("all", true);
            Report.Candidate first =
                    warpbay.service(ReportService.class).report().toolkit().orElseThrow();
            reporter.publishEntry("before", callEveryLibrary(warpbay));
            reporter.publishEntry("swap", first + " to " + swap(warpbay));
            reporter.publishEntry("after", callEveryLibrary(warpbay));
            assertThat(heard.list)
                    .extracting(event -> event.getLoggerName() + " " + event.getFormattedMessage())
                    .anyMatch(line -> line.startsWith("io.warpbay.log.cusolver ")
                            || line.contains("The log of cusolver is not forwarded"));
        }
    }

    @Test
    void aBadModuleFailsWithTheDriversExplanation(TestReporter reporter) throws IOException {
        spoilTheKernel();
        try (Warpbay warpbay = start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            CudaException failure = launchSpoilt(warpbay, scope);
            reporter.publishEntry("failure", failure.getMessage());
            assertThat(failure.call()).isEqualTo("cuModuleLoadData");
            assertThat(failure.device()).contains(scope.device().id());
            assertThat(failure.driverLog()).hasSizeGreaterThan(1).allMatch(failure.getMessage()::contains);
            assertThat(String.join("\n", failure.driverLog())).contains("JIT compilation failed");
        }
    }

    @Test
    void sixteenThreadsCaptureTheirOwnProducts() throws Exception {
        LogService logs = TestScopes.service(LogService.class);
        ExecutorService threads = Executors.newFixedThreadPool(16);
        CyclicBarrier together = new CyclicBarrier(16);
        List<Future<List<String>>> sizes = IntStream.range(100, 116)
                .mapToObj(size -> threads.submit(() -> {
                    try (Scope scope = TestScopes.open(DeviceKind.CUDA);
                            LogCapture capture = logs.capture("cublas")) {
                        NDArray x = scope.ones(DType.FLOAT32, size, size);
                        together.await();
                        IntStream.range(0, 20).forEach(i -> x.matmul(x));
                        return capture.messages().stream()
                                .filter(message -> message.source().equals("cublas"))
                                .flatMap(message -> message.text().lines())
                                .filter(line -> line.strip().startsWith("m: "))
                                .map(line -> line.replaceAll(".*val=", ""))
                                .toList();
                    }
                }))
                .toList();
        for (int i = 0; i < 16; i++) {
            assertThat(sizes.get(i).get()).isEqualTo(Collections.nCopies(20, String.valueOf(100 + i)));
        }
        threads.shutdown();
    }

    private String callEveryLibrary(Warpbay warpbay) {
        LogService logs = warpbay.service(LogService.class);
        logs.flush();
        int before = heard.list.size();
        try (Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray x = scope.eye(DType.FLOAT32, 80, 80);
            x.matmul(x).lu();
            warpbay.service(Dnn.class).convolve(x.reshape(100, 1, 8, 8), x.reshape(100, 1, 8, 8), Convolution.DEFAULT);
            warpbay.service(Sparse.class).fromDense(x, SparseMatrix.Format.CSR).matmul(x);
            assertThat(launchSpoilt(warpbay, scope)).isNotNull();
        }
        logs.flush();
        Map<String, String> last = new TreeMap<>();
        List.copyOf(heard.list).stream()
                .skip(before)
                .filter(event -> event.getMarkerList() != null)
                .forEach(event -> last.put(
                        event.getLoggerName().replace(LogService.LOGGER + ".", ""), event.getFormattedMessage()));
        assertThat(last).containsKeys("core", "driver", "cublas", "cublaslt", "cudnn", "cusparse");
        assertThat(last.get("cublas")).contains("function cublas", "handle: type=", "Time: ");
        assertThat(last.get("cudnn")).contains("function cudnn", "Time: ");
        return last.toString();
    }

    /**
     * Swaps to the folder in the property {@code other.toolkit}, which must have the same cuDNN, or else to the same
     * toolkit.
     */
    private static Report.Candidate swap(Warpbay warpbay) {
        Path own = warpbay.service(ReportService.class)
                .report()
                .toolkit()
                .orElseThrow()
                .root();
        return warpbay.service(ToolkitService.class)
                .swap(Preference.of(Path.of(System.getProperty("other.toolkit", own.toString()))));
    }

    private Warpbay start() {
        return Warpbay.start(Map.of("warpbay.home", home.toString(), "warpbay.device", "cuda"));
    }

    private static CudaException launchSpoilt(Warpbay warpbay, Scope scope) {
        return catchThrowableOfType(
                CudaException.class,
                () -> warpbay.service(CudaKernels.class)
                        .compile(KERNEL, "spoilt")
                        .launch(Grid.of(1, 1), scope.ones(DType.INT8, 1)));
    }

    /** Gives the cached kernel a bad image under a good checksum, since the compiler never makes one. */
    private void spoilTheKernel() throws IOException {
        try (Warpbay warpbay = start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            assertThat(launchSpoilt(warpbay, scope)).isNull();
            swap(warpbay);
            assertThat(launchSpoilt(warpbay, scope)).isNull();
        }
        for (java.io.File file : home.resolve("cache/v1/kernels").toFile().listFiles()) {
            byte[] bytes = Files.readAllBytes(file.toPath());
            if (new String(bytes, UTF_8).contains("spoilt")) {
                ByteBuffer entry = ByteBuffer.wrap(bytes);
                entry.put(
                        Short.BYTES + entry.getShort(0),
                        ".version 7.0\n.target sm_50\n.address_size 64\n.entry spoilt() { nonsense; }\0"
                                .getBytes(UTF_8));
                CRC32 sum = new CRC32();
                sum.update(file.getName().getBytes(UTF_8));
                sum.update(bytes, 0, bytes.length - Long.BYTES);
                Files.write(
                        file.toPath(),
                        entry.putLong(bytes.length - Long.BYTES, sum.getValue()).array());
            }
        }
    }
}
