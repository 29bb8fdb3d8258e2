package io.warpbay.cublas;

import io.warpbay.blas.Blas;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Tells that this bundle is installed, and why cuBLAS is active or not. */
@Component
public final class CublasState implements LibraryState {
    static final String NAME = "cublas";
    private static final int FIRST_WITH_64_BIT_SIZES = 12;
    private static final String MEANWHILE = " Meanwhile matmul uses Warpbay's own tiled kernel.";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<String> obstacle(ToolkitOffer toolkit, List<ComputeCapability> gpus, Settings settings) {
        if (settings.isDisabled(NAME)) {
            return Optional.of("The setting " + Key.DISABLED_LIBRARIES.name() + " turns it off.");
        }
        if (toolkit.version().orElseThrow().major() < FIRST_WITH_64_BIT_SIZES) {
            return Optional.of("Warpbay binds the cuBLAS of CUDA 12 and newer.");
        }
        return toolkit.lacks(NAME).map(lack -> "The toolkit in " + toolkit.root() + " cannot supply it. " + lack);
    }

    @Override
    public Report.Library describe(Selection selection) {
        if (selection.active().isEmpty()) {
            return off(selection.gpuProblem().orElseThrow());
        }
        ActiveToolkit active = selection.active().get();
        Optional<String> obstacle = active.obstacle(this);
        if (obstacle.isPresent()) {
            return off(obstacle.get() + MEANWHILE);
        }
        Optional<String> absence = active.arrivals().whyAbsent(NAME);
        return absence.isPresent() && active.arrivals().hasFailed(NAME)
                ? off(absence.get() + MEANWHILE)
                : new Report.Library(
                        NAME,
                        Blas.class.getName(),
                        absence.isEmpty(),
                        absence.isPresent(),
                        absence.orElse("It serves matmul for floating-point types."));
    }

    private static Report.Library off(String reason) {
        return new Report.Library(NAME, Blas.class.getName(), false, false, reason);
    }
}
