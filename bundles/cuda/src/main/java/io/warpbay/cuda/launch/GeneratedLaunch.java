package io.warpbay.cuda.launch;

import io.warpbay.cuda.compile.Compilable;
import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.cuda.compile.Unit;
import io.warpbay.cuda.driver.Cubin;
import io.warpbay.cuda.emit.KernelSpec;
import io.warpbay.cuda.emit.Launch;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.memory.View;
import io.warpbay.profile.Profile;
import java.util.List;

/** A launch of a kernel that was generated for array operations. */
final class GeneratedLaunch extends KernelLaunch {
    private final Launch launch;
    private final String reason;

    GeneratedLaunch(StreamQueue queue, Launch launch, List<View> read, List<View> written, String reason) {
        super(queue, launch.kernel(), read, written);
        this.launch = launch;
        this.reason = reason;
    }

    @Override
    protected Cubin cubin() {
        return code().cubin();
    }

    @Override
    String name() {
        return launch.kernel().describe();
    }

    @Override
    Activity activity() {
        return (!launch.continues()
                        ? Activity.on(Profile.Kind.KERNEL, name(), read, written)
                                .because(reason)
                        : new Activity(
                                Profile.Kind.KERNEL,
                                name() + ", " + launch.kernel().functions().get(launch.function()),
                                0,
                                null))
                .with(code());
    }

    @Override
    void start(LoadedKernels.Loaded module) {
        queue.stream()
                .launch(
                        module.function(launch.function()),
                        launch.grid(),
                        launch.arguments().array(),
                        launch.arguments().count(),
                        true);
    }

    static Compilable codeOf(GpuResources resources, KernelSpec kernel) {
        return new Compilable(
                resources.bindings,
                kernel.describe(),
                () -> new Unit(kernel.source(), kernel.functions(), true),
                resources.gpu.capability());
    }

    private Compilable code() {
        return codeOf(queue.resources(), launch.kernel());
    }
}
