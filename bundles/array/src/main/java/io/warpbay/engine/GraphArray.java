package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.SharedArray;
import io.warpbay.device.Device;
import io.warpbay.device.Event;
import io.warpbay.engine.graph.Faults;
import io.warpbay.engine.graph.Formula;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.graph.Handle;
import io.warpbay.engine.graph.Node;
import io.warpbay.engine.graph.Owner;
import io.warpbay.engine.npy.NpyFiles;
import io.warpbay.internal.backend.BackendArray;
import io.warpbay.internal.backend.BackendScope;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.Parts;
import io.warpbay.internal.backend.ReducedAxes;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.backend.Routine;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.math.Matrices;
import java.nio.Buffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array: a handle in its device's graph, and the scope that owns it. */
final class GraphArray
        implements BackendArray,
                UnaryFunctions,
                ArithmeticFunctions,
                LogicFunctions,
                Reductions,
                Statistics,
                Rearrangements,
                Selections,
                Orderings,
                HostCopies,
                ProductFunctions,
                FactorFunctions,
                FourierFunctions,
                Lambdas {
    private final Handle handle;
    private final Graph graph;
    private volatile ArrayScope scope;

    GraphArray(ArrayScope scope, Handle handle) {
        this.scope = scope;
        this.graph = scope.graph();
        this.handle = handle;
    }

    static GraphArray of(NDArray array) {
        return (GraphArray) BackendArray.of(array);
    }

    Handle handle() {
        return handle;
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
        graph.move(target.accept(this).handle, target.owner(), () -> scope = target);
        return this;
    }

    @Override
    public NDArray toDevice(Scope target) {
        return Exchange.copy(this, target);
    }

    @Override
    public SharedArray share() {
        scope.refuseInRecording("Sharing an array");
        return Exchange.share(this);
    }

    @Override
    public NDArray eval() {
        graph.evaluate(handle);
        return this;
    }

    @Override
    public void close() {
        graph.close(handle);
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
        return owner.defer(shape, formula, operands);
    }

    @Override
    public NDArray reduce(Reduction reduction, DType type, OptionalDouble identity, int[] axes) {
        if (type.isComplex() && identity.isEmpty()) {
            throw ComplexFunctions.refusal(reduction.name());
        }
        ArrayScope owner = scope;
        ReducedAxes over = reducedAxes(axes);
        if (size() > 0) {
            return new GraphArray(
                    owner, graph.reduce(owner.owner(), reduction, over, nodes -> nodes[0].as(type), handle));
        }
        graph.checkOpen(handle);
        if (identity.isEmpty() && layout().select(over.reduced()).size() == 0) {
            throw new IllegalArgumentException("There is no " + reduction.name().toLowerCase(Locale.ROOT)
                    + " over an empty axis of the shape " + layout());
        }
        return owner.full(
                reduction.findsPosition() ? DType.INT64 : type,
                layout().select(over.kept()).shape(),
                identity.orElse(0));
    }

    @Override
    public NDArray matmul(NDArray other) {
        return Matmul.multiply(newestScope(List.of(other)), this, scope.accept(other));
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
    public NDArray upload(Buffer source, DType type) {
        scope.refuseInRecording("Copying from the host");
        checkLength(source, type);
        Owner owner = scope.owner();
        Consumer<View> fill = view -> owner.queue().upload(source, view);
        if (isLaidOutAs(type)) {
            graph.overwrite(owner, handle, fill);
            return this;
        }
        graph.checkOpen(handle);
        try (GraphArray staged = scope.create(type, layout().compact(), fill)) {
            return write(scope, nodes -> nodes[0].as(dtype()), staged.handle);
        }
    }

    @Override
    public void download(Buffer target, DType type) {
        scope.refuseInRecording("Reading values, which some functions do to learn a shape or a failure,");
        checkLength(target, type);
        eval();
        scope.checkFaults();
        if (isLaidOutAs(type)) {
            try (Lease lease = lease(List.of(this), List.of())) {
                lease.queue().download(lease.read().get(0), target);
            }
        } else if (size() > 0) {
            try (GraphArray staged = scope.defer(layout().compact(), nodes -> nodes[0].as(type), handle)) {
                staged.download(target, type);
            }
        }
    }

    @Override
    public Event copyFromAsync(HostBuffer source) {
        try (GraphArray host = scope.accept(source.asArray(dtype(), shape()))) {
            write(scope, Formula.IDENTITY, host.handle);
            return scope.mark();
        }
    }

    @Override
    public Event copyToAsync(HostBuffer target) {
        try (GraphArray host = scope.accept(target.asArray(dtype(), shape()))) {
            // Computing straight into host memory would hold the multiprocessors for the whole transfer.
            eval();
            host.write(scope, Formula.IDENTITY, handle);
            return scope.mark();
        }
    }

    @Override
    public void save(Path file) {
        NpyFiles.save(this, file);
    }

    @Override
    public NDArray slice(Index... indices) {
        return view(Views.slice(layout(), indices));
    }

    @Override
    public NDArray reshape(long... shape) {
        Layout wanted = Views.complete(layout(), shape);
        return Views.reshape(layout(), wanted).<NDArray>map(this::view).orElseGet(() -> {
            try (NDArray copy = copy()) {
                return copy.reshape(shape);
            }
        });
    }

    @Override
    public NDArray transpose() {
        return permuteDims(IntStream.range(0, ndim()).map(axis -> -1 - axis).toArray());
    }

    @Override
    public NDArray matrixTranspose() {
        Matrices.rows(this);
        return permuteDims(Axes.lastAre(new int[] {-1, -2}, ndim()));
    }

    @Override
    public NDArray permuteDims(int... axes) {
        return view(Views.permute(layout(), axes));
    }

    @Override
    public NDArray broadcastTo(long... shape) {
        return view(layout().broadcastTo(Layout.of(shape)));
    }

    @Override
    public NDArray expandDims(int axis) {
        return view(Views.expand(layout(), axis));
    }

    @Override
    public NDArray squeeze(int... axes) {
        return view(Views.squeeze(layout(), axes));
    }

    @Override
    public boolean mayOverlap(NDArray other) {
        return graph.mayOverlap(handle, scope.accept(other).handle);
    }

    @Override
    public NDArray diagonal(long offset) {
        Matrices.rows(this);
        return view(Views.diagonal(layout(), offset));
    }

    @Override
    public <T> T library(Class<T> type) {
        graph.checkOpen(handle);
        return scope.engine().libraries().require(type, device());
    }

    @Override
    public ArrayScope newestScope(List<NDArray> others) {
        ArrayScope newest = scope;
        for (NDArray other : others) {
            newest = newest.orNewer(newest.accept(other).scope);
        }
        return newest;
    }

    @Override
    public Lease lease(List<NDArray> read, List<NDArray> written) {
        List<NDArray> all = new ArrayList<>(read);
        all.addAll(written);
        return lease(newestScope(all), all.toArray(new NDArray[0]), read.size(), null);
    }

    @Override
    public void runKernel(
            Routine kernel, NDArray[] arrays, int reads, BiConsumer<Lease, Consumer<RuntimeException>> work) {
        ArrayScope newest = newestScope(Arrays.asList(arrays));
        if (!kernel.canFail()) {
            try (Lease lease = lease(newest, arrays, reads, null)) {
                work.accept(lease, thrown -> {
                    throw thrown;
                });
            }
            return;
        }
        Faults faults = newest.faults();
        faults.watch(graph, kernel, flag -> {
            try (Lease lease = lease(newest, arrays, reads, flag)) {
                work.accept(lease, faults::note);
                return this;
            }
        });
    }

    @Override
    public String toString() {
        String head = dtype() + " " + layout() + " on " + device().id();
        return graph.isOpen(handle) ? head + "\n" + ArrayText.valuesOf(this) : head + ", closed";
    }

    /** Returns the given axes, or all if there is none. */
    ReducedAxes reducedAxes(int[] axes) {
        return new ReducedAxes(layout(), axes.length == 0 ? (1L << ndim()) - 1 : Axes.mask(axes, ndim()));
    }

    GraphArray view(Layout layout) {
        ArrayScope owner = scope;
        return new GraphArray(owner, graph.view(owner.owner(), handle, layout));
    }

    /** Each launch of a kernel comes by here, so it does without streams. */
    private Lease lease(ArrayScope payer, NDArray[] arrays, int reads, @Nullable Handle flag) {
        int flags = flag == null ? 0 : 1;
        Handle[] handles = new Handle[arrays.length + flags];
        for (int i = 0; i < reads; i++) {
            handles[i] = of(arrays[i]).handle;
        }
        if (flag != null) {
            handles[reads] = flag;
        }
        for (int i = reads; i < arrays.length; i++) {
            handles[i + flags] = of(arrays[i]).writable();
        }
        return graph.lease(payer.owner(), handles, reads + flags);
    }

    private NDArray assign(Node constant) {
        Promotion.checkAssignable(constant.type(), dtype());
        return write(scope, nodes -> constant.as(dtype()));
    }

    private NDArray write(ArrayScope on, Formula formula, Handle... operands) {
        graph.assign(on.owner(), writable(), formula, operands);
        return this;
    }

    Handle writable() {
        if (!layout().isContiguous() && layout().withoutRepeats().size() < size()) {
            throw new IllegalArgumentException("A view that repeats elements cannot be written to; copy it first");
        }
        return handle;
    }

    /** Tells whether there are elements, and a buffer of the type holds them bit for bit. */
    private boolean isLaidOutAs(DType type) {
        return size() > 0
                && layout().isContiguous()
                && (type == dtype() || (type.isInteger() && dtype().isInteger() && type.bytes() == dtype().bytes()));
    }

    private void checkLength(Buffer buffer, DType type) {
        if (buffer.remaining() != size() * Parts.count(type)) {
            throw new IllegalArgumentException("The array of shape " + layout() + " has " + size()
                    + " elements, but the host side has " + buffer.remaining());
        }
    }
}
