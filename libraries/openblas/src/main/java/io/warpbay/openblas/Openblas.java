package io.warpbay.openblas;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.math.Factorizations;
import io.warpbay.internal.math.HostAlgebra;
import io.warpbay.internal.math.Matrices;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads OpenBLAS when it is first worth calling, and says once if that fails. Its monitor guards the loading. */
@Component
public final class Openblas implements HostAlgebra {
    private static final Logger LOG = LoggerFactory.getLogger(Openblas.class);
    /** Below this, copying and the change of threads take longer than Java does. */
    private static final int LEAST_SIDE = 32;

    private final Supplier<Path> cache;
    private final int leastSide;
    private boolean tried;
    private Optional<Library> library = Optional.empty();

    /** Called by Declarative Services. */
    @Activate
    public Openblas(@Reference Settings settings) {
        this(() -> settings.cache("native"), LEAST_SIDE);
    }

    Openblas(Supplier<Path> cache, int leastSide) {
        this.cache = cache;
        this.leastSide = leastSide;
    }

    @Override
    public boolean multiply(Workers workers, View a, View b, View product) {
        int down = product.layout().rank() - 2;
        long rows = product.layout().length(down);
        long columns = product.layout().length(down + 1);
        long depth = b.layout().length(b.layout().rank() - 2);
        DType type = product.type();
        boolean isWorthIt = (type == DType.FLOAT32 || type == DType.FLOAT64)
                && (double) product.layout().size() * (double) depth >= 8 * Math.pow(leastSide, 3)
                && (double) rows * (double) columns * (double) depth >= Math.pow(leastSide / 2.0, 3);
        Optional<Library> loaded = isWorthIt ? library() : Optional.empty();
        loaded.ifPresent(each -> new TiledProduct(each, a, b, product, workers.count()).run(workers));
        return loaded.isPresent();
    }

    @Override
    public Optional<Factorizations> forStack(NDArray stack, long columns) {
        long rows = Matrices.rows(stack);
        return Math.max(rows, Matrices.columns(stack)) >= leastSide && fits(stack.dtype(), rows, columns)
                ? library().map(Lapack::new)
                : Optional.empty();
    }

    private synchronized Optional<Library> library() {
        if (!tried) {
            tried = true;
            try {
                library = Optional.of(Library.load(cache.get()));
                LOG.info("The CPU multiplies and factors large matrices with OpenBLAS");
            } catch (IOException | WarpbayException | LinkageError e) {
                LOG.warn(
                        "The CPU's linear algebra stays in Java, since OpenBLAS cannot be loaded: {}. On Linux it needs glibc 2.34.",
                        e.getMessage());
            }
        }
        return library;
    }

    /** A buffer has less than 2 GiB. */
    private static boolean fits(DType type, long rows, long columns) {
        return rows * columns * type.bytes() <= Integer.MAX_VALUE;
    }
}
