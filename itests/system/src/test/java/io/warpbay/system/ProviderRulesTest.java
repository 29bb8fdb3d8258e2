package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.CudaVersion;
import io.warpbay.embed.Warpbay;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.nvidia.LibraryFiles;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Third parties' providers, pins, and an operator's swaps. */
class ProviderRulesTest {
    @OnStandIn(toolkits = 12)
    void aPinBindsAProviderThatIgnoresIt() {
        try (Warpbay warpbay = Warpbay.start()) {
            warpbay.register(
                    ToolkitProvider.class, provider("acme", () -> List.of(new Folder(13, StandIn.toolkit(13)))));
            Report report = reportOnce(warpbay, "(acme)");
            assertThat(report.toolkit().orElseThrow().root()).isEqualTo(StandIn.toolkit(12));
            assertThat(report.candidates().get(1).reasons())
                    .containsExactly(
                            "The setting warpbay.toolkit.path asks for the toolkit in " + StandIn.toolkit(12) + ".");

            ToolkitService toolkits = warpbay.service(ToolkitService.class);
            assertThatThrownBy(() -> toolkits.swap(Preference.of(Path.of("/no/such/folder"))))
                    .hasMessageContaining("is no folder");
            assertThatThrownBy(() -> toolkits.swap(new Preference(
                            Optional.of(new CudaVersion(13, 0)), Optional.empty(), true, Optional.empty())))
                    .hasMessageContaining("stays in use");
            assertThat(reportOnce(warpbay, "stays in use").toolkit()).isEqualTo(report.toolkit());
        }
    }

    @OnStandIn({
        "WARPBAY_TOOLKIT_PATH=",
        "WARPBAY_TOOLKIT_SOURCE=local",
        "WARPBAY_TOOLKIT_VERSION=13.3",
        "WARPBAY_TOOLKIT_TIMEOUT_SECONDS=2"
    })
    void equalOffersGoByNameAndAProviderThatThrowsOrBlocksIsPassedOver() {
        Semaphore mount = new Semaphore(0);
        AtomicInteger asked = new AtomicInteger();
        try (Warpbay warpbay = Warpbay.start()) {
            warpbay.register(ToolkitProvider.class, provider("broken", () -> {
                throw new NoClassDefFoundError("a/Client");
            }));
            for (String name : List.of("zeta", "alpha", "mu")) {
                warpbay.register(
                        ToolkitProvider.class, provider(name, () -> List.of(new Folder(13, StandIn.toolkit(13)))));
            }
            reportOnce(warpbay, "(mu)");
            warpbay.register(ToolkitProvider.class, provider("nfs", () -> {
                asked.incrementAndGet();
                mount.acquireUninterruptibly();
                return List.of();
            }));
            Report report = reportOnce(warpbay, "'nfs'");
            assertThat(report.candidates().subList(0, 3))
                    .map(Report.Candidate::provider)
                    .containsExactly("alpha", "mu", "zeta");
            assertThat(String.join(" ", report.notes()))
                    .contains(
                            "'broken' was passed over: it failed with java.lang.NoClassDefFoundError: a/Client",
                            "'nfs' was passed over: it has not answered within 2 s");

            int before = asked.get();
            assertThat(warpbay.service(ToolkitService.class)
                            .swap(Preference.of(StandIn.toolkit(12)))
                            .root())
                    .isEqualTo(StandIn.toolkit(12));
            assertThat(asked).as("it is not asked while it owes an answer").hasValue(before);
        }
    }

    @OnStandIn
    void aSwapToADamagedLibraryIsRefusedWhoeverOffersIt() throws IOException {
        Path damaged = Files.createTempDirectory("damaged");
        try (Stream<Path> files = Files.list(StandIn.toolkit(12))) {
            for (Path file : files.toList()) {
                Files.createSymbolicLink(damaged.resolve(file.getFileName()), file);
            }
        }
        Path cublas = damaged.resolve("libcublas.so.12");
        byte[] whole = Files.readAllBytes(cublas);
        Files.delete(cublas);
        Files.write(cublas, Arrays.copyOf(whole, 5000));
        try (Running running = Running.start()) {
            running.work();
            running.warpbay().register(ToolkitProvider.class, provider("acme", () -> List.of(new Folder(12, damaged))));
            assertThatThrownBy(() ->
                            running.warpbay().service(ToolkitService.class).swap(Preference.of(damaged)))
                    .hasMessageContainingAll(
                            "CUDA 13.3",
                            "stays in use",
                            "It would break cublas, which is in use. " + cublas + " is cut short",
                            "It would break cublas, which is in use: " + cublas);
            assertThat(Trace.of(running::work).functions()).contains("cublasGemmStridedBatchedEx_64");
        }
    }

    @Test
    void afterAnOperatorsSwapTheOthersStayOnOfferAndAutoLeadsBack(@TempDir Path folder) {
        new Child(folder)
                .onStandIn(13)
                .with("WARPBAY_TOOLKIT_PATH", "")
                .with("CUDA_HOME", StandIn.toolkit(13))
                .test(this, "swapAndBack");
    }

    void swapAndBack() throws Exception {
        try (Running running = Running.start()) {
            ToolkitService toolkits = running.warpbay().service(ToolkitService.class);
            FutureTask<?> swap = new FutureTask<>(() -> toolkits.swap(Preference.of(StandIn.toolkit(12))));
            new Thread(swap, "warpbay-toolkit").start();
            swap.get();

            Report report = running.warpbay().service(ReportService.class).report();
            assertThat(report.toolkit().orElseThrow().reasons())
                    .containsExactly("An operator's swap asks for it, until a restart.");
            assertThat(report.candidates())
                    .filteredOn(each -> each.root().equals(StandIn.toolkit(13)))
                    .singleElement()
                    .extracting(Report.Candidate::reasons)
                    .asString()
                    .contains("An operator's swap asks for the toolkit in " + StandIn.toolkit(12));
            assertThat(report.candidates())
                    .filteredOn(each -> each.root().equals(StandIn.toolkit(13)))
                    .allMatch(Report.Candidate::usable);
            assertThat(report.notes().toString()).contains("A swap to auto").doesNotContain("The settings");

            assertThat(toolkits.swap(Preference.AUTOMATIC).root()).isEqualTo(StandIn.toolkit(13));
            assertThat(running.warpbay()
                            .service(ReportService.class)
                            .report()
                            .notes()
                            .toString())
                    .doesNotContain("operator");
        }
    }

    /** A report does not wait for a change that keeps the services. */
    private static Report reportOnce(Warpbay warpbay, String text) {
        ReportService reports = warpbay.service(ReportService.class);
        for (int i = 0; i < 1200 && !reports.report().toString().contains(text); i++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
        return reports.report();
    }

    private static ToolkitProvider provider(String name, Supplier<List<ToolkitOffer>> offers) {
        return new ToolkitProvider() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public List<ToolkitOffer> offers(ToolkitRequest request) {
                return offers.get();
            }
        };
    }

    /** Reads no setting, and checks no file. */
    private record Folder(int major, Path root) implements ToolkitOffer {
        @Override
        public Optional<CudaVersion> version() {
            return Optional.of(new CudaVersion(major, major == 13 ? 3 : 9));
        }

        @Override
        public Optional<String> lacks(String library) {
            return Optional.of("It has no " + library + ".").filter(lack -> !library.matches("cudart|nvrtc|cublas"));
        }

        @Override
        public List<Path> files(String library) throws IOException {
            try (Stream<Path> files = Files.list(root)) {
                return new LibraryFiles(files.toList(), version().orElseThrow(), false)
                        .of(Library.named(library).orElseThrow());
            }
        }
    }
}
