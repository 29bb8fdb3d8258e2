package io.warpbay.engine.scope;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.expression.Promotion;
import io.warpbay.engine.expression.Scalars;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.math.Axes;
import io.warpbay.solver.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** An array: a handle in its device's graph, and the scope that owns it. The packages of operations add the rest. */
public abstract class GraphArray implements ArrayCore {
    private final Handle handle;
    private final Graph graph;

    /**
     * Not volatile, since each new array would pay for the fence. A thread that races with a move may use either scope,
     * and the graph checks under its lock that the one it used is open.
     */
    private ArrayScope scope;

    protected GraphArray(ArrayScope scope, Handle handle) {
        this.scope = scope;
        this.graph = scope.graph();
        this.handle = handle;
        handle.keepReachable(scope);
    }

    public static GraphArray of(NDArray array) {
        return array instanceof GraphArray own ? own : (GraphArray) BackendArray.of(array);
    }

    public Handle handle() {
        return handle;
    }

    /** Returns the scope that works for this thread's operations on this array alone, and gets their results. */
    public ArrayScope workScope() {
        return scope.forResults();
    }

    public boolean isOpen() {
        return graph.isOpen(handle);
    }

    @Override
    public DType dtype() {
        return handle.type();
    }

    @Override
    public Layout layout() {
        return handle.layout();
    }

    @Override
    public long[] shape() {
        return layout().shape();
    }

    @Override
    public int ndim() {
        return layout().rank();
    }

    @Override
    public long size() {
        return layout().size();
    }

    @Override
    public Device device() {
        return scope.device();
    }

    @Override
    public ArrayScope scope() {
        return scope;
    }

    @Override
    public NDArray moveTo(Scope newScope) {
        ArrayScope target = (ArrayScope) BackendScope.of(newScope);
        graph.move(target.accept(this).handle, target.owner(), () -> {
            scope = target;
            handle.keepReachable(target);
        });
        return this;
    }

    @Override
    public NDArray eval() {
        graph.evaluate(workScope().owner(), handle);
        return this;
    }

    @Override
    public NDArray freeze() {
        scope().refuseInRecording("Freezing an array");
        graph.freeze(workScope().owner(), handle);
        return this;
    }

    @Override
    public void close() {
        graph.close(handle);
    }

    @Override
    public NDArray apply(Formula formula) {
        return workScope().defer(layout().compact(), formula, handle);
    }

    @Override
    public NDArray apply(Formula formula, NDArray other) {
        GraphArray second = scope.accept(other);
        return scope.orNewer(second.scope)
                .forResults()
                .defer(Layout.broadcast(layout(), second.layout()), formula, handle, second.handle);
    }

    @Override
    public NDArray apply(Formula formula, NDArray... others) {
        Handle[] operands = new Handle[others.length + 1];
        operands[0] = handle;
        ArrayScope owner = scope;
        Layout shape = layout().compact();
        for (int i = 0; i < others.length; i++) {
            GraphArray other = owner.accept(others[i]);
            operands[i + 1] = other.handle;
            owner = owner.orNewer(other.scope);
            shape = Layout.broadcast(shape, other.layout());
        }
        return owner.forResults().defer(shape, formula, operands);
    }

    /**
     * Reduces floating-point or complex values, of which there are some, to real ones in a way that the API has not.
     */
    public NDArray total(Reduction reduction, double divisor, int[] axes) {
        NDArray total = reduced(reduction, divisor, reducedAxes(axes), dtype());
        return dtype().isComplex() ? total.real() : total;
    }

    /** Reduces this array, which is not empty, converted to a type. */
    public NDArray reduced(Reduction reduction, double divisor, ReducedAxes axes, DType type) {
        return workScope()
                .defer(
                        layout().select(axes.kept()).compact(),
                        nodes -> nodes[0].as(type).reduce(reduction, axes.mask(), divisor),
                        handle);
    }

    @Override
    public NDArray assign(NDArray value) {
        GraphArray source = scope.accept(value);
        source.layout().broadcastTo(layout());
        Promotion.checkAssignable(source.dtype(), dtype());
        return write(scope.orNewer(source.scope), nodes -> nodes[0].as(dtype()), source.handle);
    }

    @Override
    public NDArray assign(double value) {
        return assign(Scalars.beside(dtype(), value));
    }

    @Override
    public NDArray assign(long value) {
        return assign(Scalars.beside(dtype(), value));
    }

    @Override
    public NDArray assign(boolean value) {
        return assign(Node.number(dtype(), value ? 1 : 0));
    }

    @Override
    public boolean mayOverlap(NDArray other) {
        return graph.mayOverlap(handle, scope.accept(other).handle);
    }

    @Override
    public <T> T library(Class<T> type) {
        graph.checkOpen(handle);
        if (type == Solver.class) {
            // No GPU can, and a program that runs on the CPU must run there too.
            scope.refuseInRecording("Factoring a matrix, or solving with it,");
        }
        return scope.engine().libraries().require(type, device());
    }

    @Override
    public ArrayScope newestScope(List<NDArray> others) {
        ArrayScope newest = scope;
        for (NDArray other : others) {
            newest = newest.orNewer(newest.accept(other).scope);
        }
        return newest.forResults();
    }

    @Override
    public Lease lease(List<NDArray> read, List<NDArray> written) {
        List<NDArray> all = new ArrayList<>(read);
        all.addAll(written);
        return Leases.take(newestScope(all), all.toArray(new NDArray[0]), read.size(), null);
    }

    @Override
    public void runKernel(
            Routine kernel, NDArray[] arrays, int reads, BiConsumer<Lease, Consumer<RuntimeException>> work) {
        Leases.runKernel(newestScope(Arrays.asList(arrays)), kernel, arrays, reads, work);
    }

    /** Returns the given axes, or all if there is none. */
    public ReducedAxes reducedAxes(int[] axes) {
        return new ReducedAxes(layout(), axes.length == 0 ? (1L << ndim()) - 1 : Axes.mask(axes, ndim()));
    }

    @Override
    public GraphArray view(Layout layout) {
        ArrayScope owner = workScope();
        return owner.arrayOf(graph.view(owner.owner(), handle, layout));
    }

    private NDArray assign(Node constant) {
        Promotion.checkAssignable(constant.type(), dtype());
        return write(scope, nodes -> constant.as(dtype()));
    }

    public NDArray write(ArrayScope on, Formula formula, Handle... operands) {
        graph.assign(on.forResults().owner(), writable(), formula, operands);
        return this;
    }

    Handle writable() {
        if (!layout().isContiguous() && layout().mayRepeat()) {
            throw new IllegalArgumentException("A view that repeats elements cannot be written to; copy it first");
        }
        return handle;
    }
}
