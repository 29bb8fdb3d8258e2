package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.Compiled;
import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.CudaException;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.device.Event;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.system.hosts.Embeddings;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What outlives a worker process, and what it leaves behind. Methods without an annotation run in a child JVM. */
class WorkerTest {
    private static final String WILD = "__global__ void k(const float* x) { *(float*)x = 7; }";

    @TempDir
    Path folder;

    @Test
    void aServerUnderLoadSurvivesACrashAKillAndAnEndlessKernel() {
        Child.Result result = host("Faults", 3, 1);
        assertThat(result.out()).contains("it crashed in", "ended by signal 9", "within 2 s", "3 faults");
        assertThat(result.err()).contains("Restart 3 begins now", "Its crash log begins", "SIGSEGV");
    }

    @Test
    @Tag("full")
    void suspendingUnderLoadEndsTheWorkerAndResumingBringsAllBack() {
        assertThat(host("PlannedChanges", 0, 1).out()).contains("Every array is as it was");
    }

    @Test
    @Tag("full")
    void embeddingsGoOnThroughASwapAndAFault() throws IOException {
        Path other = folder.resolve("toolkit");
        try (Stream<Path> files = Files.walk(StandIn.computingToolkit())) {
            for (Path file : files.toList()) {
                Files.copy(file, other.resolve(StandIn.computingToolkit().relativize(file)), LinkOption.NOFOLLOW_LINKS);
            }
        }
        assertThat(new Child(folder)
                        .inComputingWorker()
                        .with("JAVA_TOOL_OPTIONS", "-Dclients=2 -Dtokens=4")
                        .java(
                                System.getProperty("java.class.path"),
                                Embeddings.class.getName(),
                                ModelCommandTest.MINILM.getParent(),
                                "faults",
                                1,
                                other)
                        .succeeded()
                        .out())
                .contains("no failure, through 1 swaps and 1 faults");
    }

    @Test
    @Tag("full")
    void anOperatorSuspendsAndResumesThroughJmx() {
        new Child(folder).inComputingWorker().test(this, "suspendThroughJmx");
    }

    void suspendThroughJmx() throws JMException {
        try (Running running = Running.start()) {
            NDArray kept = running.scope().array(new float[] {1, 2, 3}).add(1).eval();
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            ObjectName bean = server.queryNames(new ObjectName("io.warpbay:type=Warpbay,*"), null)
                    .iterator()
                    .next();

            server.invoke(bean, "suspend", null, null);
            assertThat(server.getAttribute(bean, "WorkerState")).isEqualTo("SUSPENDED");
            server.invoke(bean, "resume", null, null);

            assertThat(server.getAttribute(bean, "WorkerState")).isEqualTo("RUNNING");
            assertThat(kept.toFloatArray()).containsExactly(2, 3, 4);
        }
    }

    @Test
    void onlyFrozenArraysOutliveAFault() {
        new Child(folder).inComputingWorker().test(this, "writeToFrozenMemory");
    }

    void writeToFrozenMemory() throws IOException {
        try (Running running = Running.start()) {
            Scope scope = running.scope();
            NDArray frozen = scope.array(new float[] {1, 2, 3}).freeze();
            NDArray plain = frozen.add(1).eval();
            NDArray deferred = plain.add(1);
            HostBuffer pinned = scope.hostBuffer(8);
            Event event = scope.mark();
            Compiled twice = scope.compile(in -> List.of(in.get(0).add(in.get(0))));
            twice.apply(frozen);
            NDArray picked = frozen.take(scope.array(new int[] {0}).eval(), 0).eval();
            Kernel wild = running.warpbay().service(CudaKernels.class).compile(WILD, "k");
            assertThatThrownBy(plain::share).hasMessageContaining("warpbay.isolation=process");
            assertThat(Files.readString(Path.of("/proc/self/maps"))).doesNotContain("libcuda", "libnvrtc");

            assertThatThrownBy(() -> wild.launch(Grid.of(1, 1), frozen))
                    .isInstanceOf(DeviceRestartException.class)
                    .hasMessageContainingAll("it crashed", "a retry can succeed");

            assertThat(frozen.toFloatArray()).containsExactly(1, 2, 3);
            assertThat(twice.apply(frozen).get(0).toFloatArray()).containsExactly(2, 4, 6);
            for (ThrowingCallable use : List.<ThrowingCallable>of(
                    plain::toFloatArray,
                    deferred::toFloatArray,
                    picked::toFloatArray,
                    () -> plain.slice(Index.range(0, 1))
                            .assign(frozen.slice(Index.range(0, 1)))
                            .toFloatArray(),
                    plain::freeze,
                    pinned::bytes,
                    event::await)) {
                assertThatThrownBy(use)
                        .isInstanceOf(DeviceRestartException.class)
                        .hasMessageContaining("was lost with");
            }
            scope.synchronize();
            NDArray fresh = frozen.copy().eval();
            wild.launch(Grid.of(1, 1), fresh);
            assertThat(fresh.toFloatArray()).containsExactly(7, 2, 3);
            assertThat(report(running).worker().orElseThrow().recent())
                    .singleElement()
                    .satisfies(restart ->
                            assertThat(restart.crashLog().orElseThrow()).contains("SIGSEGV"));
            assertThat(report(running).notes()).anyMatch(note -> note.startsWith("Restart 1 "));
        }
    }

    @Test
    void aStickyErrorIsTheCauseAndTheLibrariesGoOn() {
        scripted().with(StandIn.FAILURES, "cuMemsetD8Async 700 1 1").test(this, "meetStickyError");
    }

    void meetStickyError() {
        try (Running running = Running.start()) {
            running.work();
            assertThatThrownBy(() -> running.scope()
                            .zeros(DType.FLOAT32, 1 << 20)
                            .eval()
                            .cumulativeSum(0)
                            .toFloatArray())
                    .isInstanceOf(DeviceRestartException.class)
                    .cause()
                    .isInstanceOfSatisfying(
                            CudaException.class,
                            cause -> assertThat(cause.code()).isEqualTo(700));
            assertThat(Trace.of(running::work).functions())
                    .contains("cublasCreate_v2", "cublasGemmStridedBatchedEx_64");
            assertThat(report(running).condition()).isEqualTo(Report.Condition.AS_ASKED);
        }
    }

    @Test
    void workThatNeverEndsIsFoundThoughNoCallWaitsInTheDriver() {
        scripted()
                .with(StandIn.FAILURES, "cuEventQuery 600 1 999999999")
                .with("WARPBAY_WATCHDOG_SECONDS", 1)
                .test(this, "waitForEver");
    }

    void waitForEver() {
        try (Running running = Running.start()) {
            assertThatThrownBy(running::work)
                    .isInstanceOf(DeviceRestartException.class)
                    .hasMessageContaining("work on cuda:0 did not end within 1 s");
        }
    }

    @Test
    @Tag("full")
    void aWorkerThatKeepsFailingIsStartedEverLater() {
        assertThat(scripted()
                        .with(StandIn.FAILURES, "cuStreamCreate -2 1 1")
                        .test(this, "failFourTimes")
                        .err())
                .containsSubsequence(
                        "Restart 1 begins now", "Restart 2 begins in 250 ms", "Restart 3 begins in 500 ms");
    }

    void failFourTimes() {
        try (Warpbay warpbay = Warpbay.start()) {
            ArrayService arrays = warpbay.service(ArrayService.class);
            for (int i = 0; i < 4; i++) {
                assertThatThrownBy(() -> arrays.openScope().array(new int[1]))
                        .isInstanceOf(DeviceRestartException.class);
            }
        }
    }

    @Test
    @Tag("full")
    void anotherCudnnGetsANewWorkerAndADamagedOneChangesNothing() throws IOException {
        for (String name : List.of("other", "damaged")) {
            try (Stream<Path> files = Files.list(StandIn.dnnToolkit())) {
                Files.createDirectory(folder.resolve(name));
                for (Path file : files.toList()) {
                    Path copy = folder.resolve(name).resolve(file.getFileName());
                    if (file.toString().contains("libcudnn")) {
                        Files.copy(
                                name.equals("damaged") && file.toString().contains("libcudnn.so")
                                        ? StandIn.stub().resolve("libcuda.so.1")
                                        : file,
                                copy);
                    } else {
                        Files.createSymbolicLink(copy, file);
                    }
                }
            }
        }
        scripted().with("WARPBAY_TOOLKIT_PATH", StandIn.dnnToolkit()).test(this, "swapCudnn");
    }

    void swapCudnn() throws IOException {
        try (Running running = Running.start()) {
            ToolkitService toolkits = running.warpbay().service(ToolkitService.class);
            Dnn dnn = running.warpbay().service(Dnn.class);
            NDArray x = running.scope().array(new float[] {1, 2, 3, 4}).reshape(2, 2);
            dnn.softmax(x, 1);
            toolkits.swap(Preference.of(Path.of("other").toAbsolutePath()));
            assertThatThrownBy(
                            () -> toolkits.swap(Preference.of(Path.of("damaged").toAbsolutePath())))
                    .hasMessageContaining("cudnn");
            dnn.softmax(x, 1);
            Report.Worker worker = report(running).worker().orElseThrow();
            assertThat(Files.readString(Path.of("/proc/" + worker.pid().orElseThrow() + "/maps")))
                    .contains("other/libcudnn")
                    .doesNotContain("dnn/libcudnn");
            assertThat(worker.restarts()).isZero();
            assertThat(x.toFloatArray()).containsExactly(1, 2, 3, 4);
        }
    }

    @Test
    void aDriverIsUpgradedWhileSuspendedAndABrokenOneLosesNothing() throws IOException {
        Path driver = Files.copy(StandIn.driver().resolve("libcuda.so.1"), folder.resolve("libcuda.so.1"));
        scripted()
                .with("WARPBAY_DRIVER_PATH", driver)
                .with(StandIn.GPUS, "9.0:900000")
                .test(this, "upgradeDriver");
    }

    void upgradeDriver() throws IOException {
        try (Running running = Running.start()) {
            ToolkitService toolkits = running.warpbay().service(ToolkitService.class);
            NDArray x = running.scope().array(new float[] {1, 2, 3});
            NDArray frozen = running.scope().array(new float[] {4, 5}).freeze();
            try (NDArray huge = running.mebibytes(800_000)) {
                assertThatThrownBy(toolkits::suspend)
                        .hasMessageContainingAll("the host has only", "Nothing has changed");
            }
            toolkits.suspend();
            assertThat(report(running).condition()).isEqualTo(Report.Condition.FAILED);
            assertThatThrownBy(x::toFloatArray)
                    .isInstanceOf(DeviceRestartException.class)
                    .hasMessageContaining("suspended");
            install(StandIn.stub());
            assertThatThrownBy(toolkits::resume).isInstanceOf(WarpbayException.class);
            assertThat(report(running).worker().orElseThrow().state()).isEqualTo(Report.Worker.State.SUSPENDED);
            install(StandIn.compatDriver());
            toolkits.resume();
            assertThat(x.toFloatArray()).containsExactly(1, 2, 3);
            assertThat(frozen.toFloatArray()).containsExactly(4, 5);
            running.work();
        }
    }

    @Test
    void aGpuThatCannotShareMemoryRefusesTheSettingByName() {
        assertThat(scripted().with(StandIn.SHARING, 0).warpbay("info").out())
                .contains("warpbay.isolation=process needs a GPU");
    }

    @Test
    @Tag("full")
    void killsOfEitherSideLeaveNothing() throws Exception {
        killBothSides(2);
    }

    @Test
    @Tag("full")
    void fiftyKillsLeaveNothing() throws Exception {
        killBothSides(25);
    }

    private void killBothSides(int each) throws Exception {
        Child child = scripted().with("KILLS", each).with(StandIn.TRACE, "/dev/null");
        child.test(this, "killWorkers");
        Random random = new Random(each);
        List<String> shared = List.of(new File("/dev/shm").list());
        for (int kill = 0; kill < each; kill++) {
            Process host = child.startJava(
                            System.getProperty("java.class.path"),
                            OnStandIn.Fork.class.getName(),
                            getClass().getName(),
                            "workForEver")
                    .process();
            while (host.isAlive() && host.children().findAny().isEmpty()) {
                Thread.sleep(5);
            }
            Thread.sleep(random.nextInt(2500));
            assertThat(host.isAlive()).isTrue();
            host.destroyForcibly().waitFor();
            for (int look = 0; look < 500 && !orphans().isEmpty(); look++) {
                Thread.sleep(20);
            }
            assertThat(orphans()).isEmpty();
        }
        // A killed JVM leaves its framework's folder, with or without a worker, for a later start to remove.
        assertThat(folder.toFile().list()).allMatch(name -> name.matches("(out|err)\\d+|warpbay-felix-.*"));
        assertThat(new File("/dev/shm").list()).isSubsetOf(shared);
    }

    void killWorkers() throws InterruptedException {
        Random random = new Random(1);
        try (Running running = Running.start()) {
            NDArray frozen = running.scope().array(new int[] {7}).freeze();
            for (int kill = 0; kill < Integer.parseInt(System.getenv("KILLS")); kill++) {
                // The spare is as likely to be hit, and a successor while it starts.
                List<ProcessHandle> workers = ProcessHandle.current().children().toList();
                CompletableFuture<?> killing = CompletableFuture.runAsync(
                        () -> workers.stream()
                                .filter(any -> random.nextInt(4) > 0)
                                .forEach(ProcessHandle::destroyForcibly),
                        CompletableFuture.delayedExecutor(random.nextInt(700), TimeUnit.MILLISECONDS));
                boolean answered = false;
                while (!killing.isDone() || !answered) {
                    try {
                        running.work();
                        assertThat(frozen.toIntArray()).containsExactly(7);
                        answered = true;
                    } catch (DeviceRestartException retry) {
                        answered = false;
                    }
                }
            }
        }
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    void workForEver() {
        Running running = Running.start();
        while (true) {
            running.work();
        }
    }

    /** A worker has its host's folder, which is this test's own. */
    private List<Long> orphans() {
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> {
                    try {
                        return Files.isSameFile(Path.of("/proc/" + pid + "/cwd"), folder);
                    } catch (IOException ended) {
                        return false;
                    }
                })
                .toList();
    }

    private Child scripted() {
        return new Child(folder).onStandIn(13).with("WARPBAY_ISOLATION", "process");
    }

    private Child.Result host(String program, Object... arguments) {
        return new Child(folder)
                .inComputingWorker()
                .java(System.getProperty("java.class.path"), "io.warpbay.system.hosts." + program, arguments)
                .succeeded();
    }

    private static void install(Path driver) throws IOException {
        Files.copy(driver.resolve("libcuda.so.1"), Path.of("libcuda.so.1"), StandardCopyOption.REPLACE_EXISTING);
    }

    private static Report report(Running running) {
        return running.warpbay().service(ReportService.class).report();
    }
}
