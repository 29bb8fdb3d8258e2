package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.CudaException;
import io.warpbay.log.LogCapture;
import io.warpbay.log.LogMessage;
import io.warpbay.log.LogService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.MDC;

/** The stand-in cuBLAS logs each product's number of columns. */
class LogsTest {
    private static final int FROM_ITS_OWN_THREAD = 13;
    private static final int A_THOUSAND_HINTS = 1000;

    @OnStandIn("WARPBAY_DEBUG= Core , CUBLAS")
    void messagesArriveWholeWithTheirCallersContextAndAcrossASwap() {
        Heard heard = new Heard();
        try (Running running = Running.start()) {
            for (int columns : new int[] {5, 7}) {
                MDC.put("request", "r" + columns);
                heard.events.clear();
                multiply(running.scope(), columns);
                logsOf(running).flush();
                ILoggingEvent record =
                        heard.from("cublas").get(heard.from("cublas").size() - 1);
                assertThat(record.getFormattedMessage())
                        .startsWith("cuBLAS (v13.1.1) function cublasGemm called:")
                        .contains("val=" + columns)
                        .endsWith("COMPILED WITH: cc");
                assertThat(record.getThreadName()).isEqualTo("main");
                assertThat(record.getMDCPropertyMap())
                        .containsEntry("request", "r" + columns)
                        .containsKey(LogService.TENANT);
                assertThat(record.getMarkerList()).hasToString("[CUDA]");
                assertThat(heard.from("cublaslt"))
                        .extracting(Object::toString)
                        .containsExactly("[INFO] cublasLtMatmul: m=" + columns, "[DEBUG] cublasLtMatmul");
                assertThat(heard.from("core"))
                        .anyMatch(event -> event.getFormattedMessage().matches("Enqueued .* on cuda:0"));
                running.warpbay().service(ToolkitService.class).swap(Preference.of(StandIn.toolkit(12)));
                logsOf(running).flush();
            }
        }
    }

    @OnStandIn
    void aLibraryIsAskedOnlyForWhatItsLoggerTakesAndForNothingWhenOff() {
        Heard heard = new Heard();
        Heard.logger(LogService.LOGGER).setLevel(Level.INFO);
        try (Running running = Running.start()) {
            running.work();
            assertThat(Trace.soFar().functions()).noneMatch(name -> name.contains("Logger") || name.contains("cuLogs"));
            assertThat(Trace.of(() -> logsOf(running).forward("cublas", true)).lines())
                    .contains("cublasLtLoggerSetMask 5")
                    .noneMatch(line -> line.startsWith("cublasSetLoggerCallback"));
            multiply(running.scope(), 3);
            assertThat(Trace.of(() -> logsOf(running).forward("cublas", false)).lines())
                    .containsExactly("cublasLoggerConfigure 0", "cublasLtLoggerSetMask 0");
            multiply(running.scope(), 4);
            logsOf(running).flush();
            assertThat(heard.from("cublaslt"))
                    .extracting(Object::toString)
                    .containsExactly("[INFO] cublasLtMatmul: m=3");
            assertThat(Heard.logger(LogService.LOGGER).getLevel()).isEqualTo(Level.INFO);
            assertThatThrownBy(() -> logsOf(running).forward("cublast", true))
                    .hasMessageContainingAll("no log switch 'cublast'", "cublas, cudnn");
        }
    }

    @OnStandIn("WARPBAY_DEBUG=cublas")
    void aMessageFromTheLibrarysOwnThreadGoesOnlyToTheLoggers() {
        Heard heard = new Heard();
        MDC.put("request", "mine");
        try (Running running = Running.start();
                LogCapture capture = logsOf(running).capture("cublas")) {
            multiply(running.scope(), FROM_ITS_OWN_THREAD);
            logsOf(running).flush();
            assertThat(capture.messages()).isEmpty();
            assertThat(heard.from("cublas")).singleElement().satisfies(event -> {
                assertThat(event.getFormattedMessage()).contains("called:", "val=13", "COMPILED");
                assertThat(event.getMDCPropertyMap()).isEmpty();
            });
        }
    }

    @OnStandIn
    void sixteenThreadsCaptureExactlyTheirOwnMessages() throws Exception {
        Heard heard = new Heard();
        try (Running running = Running.start()) {
            ExecutorService threads = Executors.newFixedThreadPool(16);
            CyclicBarrier together = new CyclicBarrier(16);
            List<Future<List<LogMessage>>> captured = IntStream.range(20, 36)
                    .mapToObj(columns -> threads.submit(() -> {
                        try (LogCapture capture = logsOf(running).capture("cublas");
                                Scope own = running.scope().openScope(StreamPolicy.OWN)) {
                            together.await();
                            IntStream.range(0, 50).forEach(i -> multiply(own, columns));
                            return capture.messages();
                        }
                    }))
                    .toList();
            threads.shutdown();
            for (int i = 0; i < 16; i++) {
                assertThat(captured.get(i).get())
                        .extracting(message -> message.text().replaceAll("(?s).*(val|m)=(\\d+).*", "$2"))
                        .isEqualTo(
                                Collections.nCopies(50, List.of("" + (20 + i), "" + (20 + i), "cublasLtMatmul"))
                                        .stream()
                                        .flatMap(List::stream)
                                        .toList());
            }
            assertThat(heard.from("cublas")).isEmpty();
        }
    }

    @OnStandIn
    void aCaptureAppendsToAFile() throws IOException {
        Path file = Files.writeString(Path.of("captured.log"), "Before\n");
        try (Running running = Running.start()) {
            try (LogCapture capture = logsOf(running).capture(file, "cublas")) {
                multiply(running.scope(), 6);
                assertThat(capture.dropped()).isZero();
            }
            multiply(running.scope(), 7);
            assertThat(file)
                    .content()
                    .startsWith("Before\n")
                    .contains("INFO cublaslt: cublasLtMatmul: m=6")
                    .doesNotContain("m=7");
            assertThatThrownBy(() -> logsOf(running).capture(Path.of("absent/x.log")))
                    .hasMessageContainingAll("absent/x.log", "writable folder");
        }
    }

    @OnStandIn({"WARPBAY_DEBUG=cublas", "JAVA_TOOL_OPTIONS=-Xmx64m"})
    @Tag("full")
    void aMillionMessagesIntoAStalledAppenderAreCountedInASmallHeap() {
        Heard heard = new Heard();
        Heard.logger(LogService.LOGGER).setLevel(Level.INFO);
        CompletableFuture<Void> released = new CompletableFuture<>();
        try (Running running = Running.start()) {
            running.work();
            logsOf(running).flush();
            heard.events.clear();
            heard.reaction = event ->
                    (event.getMarkerList() == null ? CompletableFuture.completedFuture(null) : released).join();
            IntStream.range(0, 1000).forEach(i -> multiply(running.scope(), A_THOUSAND_HINTS));
            released.complete(null);
            logsOf(running).flush();
            long dropped = logsOf(running).dropped();
            assertThat(heard.from("cublaslt")).hasSizeBetween(10_000, 10_001).hasSize((int) (1_000_000 - dropped));
            assertThat(heard.textsAt(Level.WARN).stream()
                            .mapToLong(text -> Long.parseLong(text.replaceAll("Dropped (\\d+) messages.*", "$1")))
                            .sum())
                    .isEqualTo(dropped);
        }
    }

    @OnStandIn("WARPBAY_DEBUG=core,cublas")
    void anAppenderThatThrowsOrCallsWarpbayHarmsNothing() {
        Heard heard = new Heard();
        try (Running running = Running.start()) {
            heard.reaction = event -> {
                if (event.getLoggerName().endsWith(".cublas")) {
                    running.work();
                    logsOf(running).flush();
                    throw new StackOverflowError();
                }
            };
            IntStream.range(2, 7).forEach(columns -> multiply(running.scope(), columns));
            logsOf(running).flush();
            assertThat(heard.from("cublas")).hasSize(5);
        }
    }

    @OnStandIn("WARPBAY_DEBUG=core,cublas")
    void stoppingDeliversTheRestAndTakesTheCallbacksBack() {
        Heard heard = new Heard();
        try (Running running = Running.start()) {
            multiply(running.scope(), A_THOUSAND_HINTS);
        }
        assertThat(heard.from("cublaslt")).hasSize(1001);
        assertThat(Trace.soFar().lines())
                .containsSubsequence("cublasLtLoggerSetMask 31", "cublasLtLoggerSetMask 0")
                .contains("cublasLoggerConfigure 0", "cuLogsUnregisterCallback 0");
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().equals("warpbay-log"))
                .allSatisfy(thread -> {
                    thread.join(10_000);
                    assertThat(thread.isAlive()).isFalse();
                });
    }

    @OnStandIn("CUBLASLT_LOG_LEVEL=5")
    void aSourceThatCannotForwardWarnsOnceWithTheAlternative() {
        Heard heard = new Heard();
        try (Running running = Running.start(
                Map.of("warpbay.driver.path", StandIn.compatDriver().toString()))) {
            for (int i = 0; i < 3; i++) {
                Stream.of("core", "cublas", "cufft")
                        .forEach(name -> logsOf(running).forward(name, true));
                running.work();
            }
            assertThat(heard.textsAt(Level.WARN))
                    .satisfiesExactlyInAnyOrder(
                            text -> assertThat(text)
                                    .contains("log of driver", "CUDA 12.9 and newer", "Upgrade the driver"),
                            text -> assertThat(text).contains("log of cublaslt", "CUBLASLT_LOG_LEVEL is set"),
                            text -> assertThat(text).contains("log of cufft", "the switch core traces its calls"));
            assertThat(Trace.soFar().functions()).noneMatch(name -> name.startsWith("cublasLtLogger"));
        }
    }

    @OnStandIn("STAND_IN_FAILURES=cuMemsetD8Async 1 1 2")
    void anExceptionHasItsOwnDriverLinesWithNoLoggingOn() {
        try (Running running = Running.start()) {
            for (int i = 0; i < 2; i++) {
                CudaException failure = catchThrowableOfType(CudaException.class, () -> running.mebibytes(1));
                assertThat(failure.code()).isEqualTo(1);
                assertThat(failure.device()).contains("cuda:0");
                assertThat(failure.driverLog())
                        .containsExactly(
                                "The stand-in does not like this cuMemsetD8Async",
                                "Returning 1 (CUDA_ERROR) from cuMemsetD8Async");
                assertThat(failure)
                        .hasMessageContainingAll(
                                failure.call(), failure.codeName(), failure.description(), "cuda:0", "does not like");
            }
        }
    }

    @OnStandIn({"WARPBAY_DEBUG=core", "STAND_IN_FAILURES=cuMemAllocFromPoolAsync 2 1 1"})
    void aHandledFailureShowsOnlyAtDebugLevel() {
        Heard heard = new Heard();
        try (Running running = Running.start()) {
            running.mebibytes(1);
            logsOf(running).flush();
            assertThat(heard.textsAt(Level.DEBUG))
                    .anyMatch(text -> text.matches("Handled: making room, and trying again. Out of memory on cuda:0.*"))
                    .contains("Returning 2 (CUDA_ERROR) from cuMemAllocFromPoolAsync");
            assertThat(heard.textsAt(Level.ERROR)).isEmpty();
        }
    }

    @Test
    void theSynchronousModeBlamesTheOperationThatFaulted(@TempDir Path folder) {
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_DEBUG_SYNCHRONOUS", true)
                .with(StandIn.FAILURES, "cuEventQuery 700 2 2")
                .test(this, "faultInTheSecondKernel");
    }

    void faultInTheSecondKernel() {
        try (Running running = Running.start()) {
            NDArray x = running.scope().ones(DType.FLOAT32, 9).eval();
            assertThatThrownBy(() -> x.sqrt().eval())
                    .hasMessageMatching("(?i)the kernel .*sqrt.* failed with .*\\(700\\) on cuda:0.*");
        }
    }

    @Test
    @Tag("full")
    void theCommandLineShowsWhatTheVariableNames(@TempDir Path folder) throws IOException {
        Path program = Files.writeString(folder.resolve("Product.java"), """
                import io.warpbay.array.*;
                public class Product {
                    public static void main(String[] args) {
                        try (var warpbay = io.warpbay.embed.Warpbay.start(); Scope scope = warpbay.service(ArrayService.class).openScope()) {
                            scope.eye(DType.FLOAT32, 3, 99).matmul(scope.eye(DType.FLOAT32, 99, 3));
                        }
                        System.out.println(System.getenv("CUBLASLT_LOG_FILE"));
                    }
                }""");
        Child child = new Child(folder).onStandIn(13);
        assertThat(child.warpbay("run", program).succeeded().err()).isEmpty();
        assertThat(child.with("WARPBAY_DEBUG", "cublas")
                        .warpbay("run", program)
                        .succeeded()
                        .err())
                .contains("function cublasGemm called", "cublasLtMatmul: m=3")
                .doesNotContain("Enqueued");
        Child.Result crashing = child.warpbay("run", "--crash-logs", folder.resolve("logs"), program)
                .succeeded();
        assertThat(crashing.out()).contains(folder.resolve("logs/cublaslt.log").toString());
        assertThat(crashing.err()).contains("is set, so it writes its own").doesNotContain("m=3");
        assertThat(child.with("WARPBAY_DEBUG", "cublast")
                        .warpbay("run", program)
                        .err())
                .contains("warpbay.debug", "cublast", "cublas, cudnn");
    }

    private static LogService logsOf(Running running) {
        return running.warpbay().service(LogService.class);
    }

    private static void multiply(Scope parent, int columns) {
        try (Scope scope = parent.openScope()) {
            scope.ones(DType.FLOAT32, 2, 99).matmul(scope.ones(DType.FLOAT32, 99, columns));
        }
    }
}
