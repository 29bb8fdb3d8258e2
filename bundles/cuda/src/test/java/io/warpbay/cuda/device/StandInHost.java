package io.warpbay.cuda.device;

import io.warpbay.CudaVersion;
import io.warpbay.cuda.compile.Bindings;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.log.LogSource;
import io.warpbay.internal.log.Tap;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.report.Report;
import io.warpbay.standin.StandIn;
import io.warpbay.testkit.PlainHost;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Gives this bundle's tests a GPU with no framework: the real back end, on the stand-in that computes. */
public final class StandInHost extends PlainHost {
    private static final Path HOME = StandIn.computingToolkit().resolveSibling("home");
    private static final Settings SETTINGS =
            new Settings(List.of(new Report.Setting("warpbay.home", HOME.toString(), "code")));
    private static final ActiveToolkit TOOLKIT = bind();
    private static final Gpu GPU = TOOLKIT.gpus().get(0);
    private static final Bindings BINDINGS = new Bindings(new ToolkitSlot(TOOLKIT, Optional.empty()), new NoLogs());

    public StandInHost() {
        super(new CudaDevice(GPU, BINDINGS, SETTINGS, reason -> {}));
    }

    @Override
    public <T> T service(Class<T> type) {
        CudaKernels kernels = (source, name) -> new RawKernel(BINDINGS, source, name, GPU.capability());
        return type == CudaKernels.class ? type.cast(kernels) : super.service(type);
    }

    private static ActiveToolkit bind() {
        NativeLoader loader = NativeLoader.open(
                HOME.resolve("native"), Platform.named(Platform.currentName()).orElseThrow());
        DriverStatus status =
                loader.startDriver(Optional.of(StandIn.computingDriver().resolve("libcuda.so.1")));
        Machine machine = new Machine(
                Platform.currentName(),
                status.driver().map(Report.Driver::version),
                status.gpus().stream().map(Gpu::capability).toList(),
                OptionalInt.empty(),
                loader.glibc());
        return new ActiveToolkit(
                BoundToolkit.bind(new Offer(StandIn.computingToolkit()), machine, () -> loader),
                "stand-in",
                status.gpus(),
                machine,
                SETTINGS);
    }

    private record Offer(Path root) implements ToolkitOffer {
        @Override
        public Optional<CudaVersion> version() {
            return Optional.of(new CudaVersion(13, 3));
        }

        @Override
        public Optional<String> lacks(String library) {
            return List.of(CUDART, NVRTC).contains(library) ? Optional.empty() : Optional.of("It has no libraries.");
        }

        @Override
        public List<Path> files(String library) {
            return List.of(root.resolve("lib" + library + ".so.13"));
        }
    }

    private static final class NoLogs implements Diagnostics {
        @Override
        public Runnable attach(Tap tap) {
            return () -> {};
        }

        @Override
        public void report(LogSource source, System.Logger.Level level, String text) {}

        @Override
        public boolean isWatching() {
            return false;
        }

        @Override
        public boolean isSynchronous() {
            return false;
        }
    }
}
