package io.warpbay.cublas;

import io.warpbay.blas.Blas;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.report.Report;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Tells that this bundle is installed, and why cuBLAS is active or not. */
@Component
public final class CublasState implements LibraryState {
    static final String NAME = "cublas";

    /** Returns why the library cannot be used with a toolkit, if it cannot. */
    static Optional<String> obstacle(ActiveToolkit active) {
        if (active.settings().get(Key.DISABLED_LIBRARIES).orElse(List.of()).contains(NAME)) {
            return Optional.of("The setting " + Key.DISABLED_LIBRARIES.name() + " turns it off.");
        }
        return active.toolkit().offer().libraries().contains(NAME)
                ? Optional.empty()
                : Optional.of(active.toolkit() + " lacks libcublas or libcublasLt; install them there.");
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Report.Library describe(Selection selection) {
        Optional<String> reason = selection.active().isEmpty()
                ? selection.gpuProblem()
                : obstacle(selection.active().get())
                        .map(cause -> cause + " Meanwhile matmul uses Warpbay's own tiled kernel.");
        return new Report.Library(
                NAME,
                Blas.class.getName(),
                reason.isEmpty(),
                reason.orElse("It serves matmul for floating-point types."));
    }
}
