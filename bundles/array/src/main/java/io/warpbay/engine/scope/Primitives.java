package io.warpbay.engine.scope;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.graph.Fused;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.compiler.graph.Input;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.FilterQueue;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Indexed;
import io.warpbay.internal.program.Sorting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A device's operations that are neither element-wise nor reductions. What is deferred for their input joins them. */
public final class Primitives {
    private Primitives() {}

    /** Returns the running sums, products, minima or maxima along the last axis. */
    public static NDArray scan(NDArray rows, Reduction reduction) {
        GraphArray own = GraphArray.of(rows);
        ArrayScope scope = own.workScope();
        GraphArray output = scope.scratch(rows.dtype(), rows.shape());
        try {
            if (output.size() > 0) {
                scope.graph()
                        .consume(
                                scope.owner(),
                                new Fused(own.layout(), Formula.IDENTITY, List.of(own.handle())),
                                List.of(output.handle()),
                                (program, lease) -> lease.queue()
                                        .scan(
                                                reduction,
                                                program,
                                                lease.written().get(0),
                                                lease.workspace()));
            }
            return output;
        } catch (RuntimeException e) {
            output.close();
            throw e;
        }
    }

    /** Sorts along the last axis. */
    public static NDArray sort(NDArray rows, Sorting sorting) {
        try (Temporaries temps = Temporaries.on(rows)) {
            NDArray dense = temps.dense(rows);
            GraphArray output =
                    GraphArray.of(temps.scratch(sorting.positions() ? DType.INT64 : rows.dtype(), rows.shape()));
            if (output.size() > 0) {
                try (Lease lease = output.lease(List.of(dense), List.of(output))) {
                    lease.queue()
                            .sort(sorting, lease.read().get(0), lease.written().get(0), lease.workspace());
                }
            }
            return temps.keep(output);
        }
    }

    /** Tells whether an array's device can {@link #correlate} values of its type. */
    public static boolean correlates(NDArray images) {
        return (images.dtype() == DType.FLOAT32 || images.dtype() == DType.FLOAT64)
                && GraphArray.of(images).scope().owner().queue() instanceof FilterQueue;
    }

    /** Applies {@link FilterQueue#correlate}, and gives each image of the result some rows and columns. */
    public static NDArray correlate(
            NDArray images, NDArray filter, FilterQueue.Border border, long rows, long columns) {
        try (Temporaries temps = Temporaries.on(images, filter)) {
            List<NDArray> read = List.of(temps.dense(images), temps.dense(filter));
            GraphArray output = GraphArray.of(temps.scratch(images.dtype(), images.shape()[0], rows, columns));
            try (Lease lease = output.lease(read, List.of(output))) {
                ((FilterQueue) lease.queue())
                        .correlate(
                                lease.read().get(0),
                                lease.read().get(1),
                                border,
                                lease.written().get(0));
            }
            return temps.keep(output);
        }
    }

    /** Returns where values belong in a contiguous vector of their type, which is not empty. */
    public static NDArray search(NDArray vector, NDArray values, Op op) {
        GraphArray own = GraphArray.of(values);
        // Stored, and so an input of the graph, since no index map describes a search.
        GraphArray stored = GraphArray.of(vector.eval());
        return own.newestScope(List.of(vector))
                .defer(
                        own.layout().compact(),
                        nodes -> ((Input) nodes[1]).search(op, nodes[0]),
                        own.handle(),
                        stored.handle());
    }

    /** Carries out a formula whose last step writes {@code target}. */
    public static void write(ArrayScope scope, GraphArray target, Fused values, @Nullable GraphArray fault) {
        List<Handle> written = fault == null ? List.of(target.writable()) : List.of(target.writable(), fault.handle());
        scope.graph().consume(scope.owner(), values, written, (program, lease) -> {
            View array = lease.written().get(0);
            Layout span = Layout.range(array.layout().lowest(), array.layout().highest() + 1);
            lease.queue()
                    .scatter(program.reaching(new Indexed(
                            new View(array.memory(), array.type(), span),
                            fault == null ? null : lease.written().get(1))));
        });
    }
}
