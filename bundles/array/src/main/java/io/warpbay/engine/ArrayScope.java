package io.warpbay.engine;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.DevicePointer;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.Device;
import io.warpbay.device.Event;
import io.warpbay.engine.graph.Faults;
import io.warpbay.engine.graph.Formula;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.graph.Handle;
import io.warpbay.engine.graph.Owner;
import io.warpbay.engine.npy.NpyFiles;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Routine;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import io.warpbay.random.RandomArrays;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A scope on one device. */
final class ArrayScope implements Creation, Joining {
    private static final Logger LOG = LoggerFactory.getLogger(ArrayScope.class);
    private static final AtomicLong OPENED = new AtomicLong();

    private final long age = OPENED.incrementAndGet();
    private final Engine engine;
    private final ComputeDevice device;
    private final Ownership ownership;
    /** Keeps the safety net away from the outermost scope while this one is in use. */
    private final ArrayScope outermost;

    ArrayScope(Engine engine, ComputeDevice device, Ownership ownership, @Nullable ArrayScope parent) {
        this.engine = engine;
        this.device = device;
        this.ownership = ownership;
        this.outermost = parent == null ? this : parent.outermost;
    }

    Engine engine() {
        return engine;
    }

    Graph graph() {
        return ownership.graph;
    }

    Owner owner() {
        return ownership.owner;
    }

    WorkQueue queue() {
        return owner().queue();
    }

    ArrayScope orNewer(ArrayScope other) {
        return other.age > age ? other : this;
    }

    /** Refuses an array that this scope's device cannot reach. */
    GraphArray accept(NDArray array) {
        GraphArray own = GraphArray.of(array);
        if (own.scope().device != device) {
            throw new IllegalArgumentException("An array on " + own.device().id() + " cannot be used on " + device.id()
                    + "; copy it over with toDevice");
        }
        return own;
    }

    /** Returns an array whose values are the positions in a layout. It can only be read, and takes no memory. */
    GraphArray positions(Layout layout) {
        return new GraphArray(this, graph().positions(owner(), layout));
    }

    /**
     * Runs work that notes a bad index or a routine's fault in the array that it is given, for this scope to report.
     */
    <T> T watching(@Nullable Routine routine, Function<GraphArray, T> work) {
        return faults().watch(graph(), routine, flag -> work.apply(new GraphArray(this, flag)));
    }

    Faults faults() {
        return owner().faults();
    }

    void refuseInRecording(String what) {
        engine.takes().refuse(what);
    }

    void checkFaults() {
        ownership.checkFaults();
    }

    @Override
    public Scope newestWith(NDArray... arrays) {
        return Stream.of(arrays).map(array -> accept(array).scope()).reduce(this, ArrayScope::orNewer);
    }

    @Override
    public NDArray wrap(DevicePointer pointer) {
        refuseInRecording("Wrapping memory");
        return Exchange.wrap(this, pointer);
    }

    @Override
    public void saveArchive(Path file, Map<String, NDArray> arrays) {
        NpyFiles.saveArchive(arrays, file);
    }

    @Override
    public Device device() {
        return device;
    }

    @Override
    public ArrayScope openScope() {
        return openScope(StreamPolicy.SHARED);
    }

    @Override
    public ArrayScope openScope(StreamPolicy stream) {
        return new ArrayScope(
                engine,
                device,
                ownership.children.open(graph(), device, owner().account(), owner().ownQueue(), stream),
                this);
    }

    @Override
    public NDArray borrow(NDArray array) {
        GraphArray own = accept(array);
        return new GraphArray(this, graph().view(owner(), own.handle(), own.layout()));
    }

    @Override
    public GraphArray create(DType type, Layout layout, Consumer<View> fill) {
        return new GraphArray(this, graph().create(owner(), type, layout, fill));
    }

    @Override
    public GraphArray empty(DType dtype, long... shape) {
        return engine.policy().clearsMemory()
                ? create(requireNonNull(dtype), Layout.of(shape), queue()::clear)
                : scratch(dtype, shape);
    }

    @Override
    public GraphArray defer(Layout layout, Formula formula, Handle... operands) {
        return new GraphArray(this, graph().defer(owner(), layout, formula, operands));
    }

    @Override
    public GraphArray fromPositions(Layout positions, Formula formula) {
        try (GraphArray source = positions(positions)) {
            return defer(positions.compact(), formula, source.handle());
        }
    }

    @Override
    public NDArray uniform(RandomGenerator seeds, DType dtype, long... shape) {
        return random().uniform(this, seeds, dtype, shape);
    }

    @Override
    public NDArray normal(RandomGenerator seeds, DType dtype, long... shape) {
        return random().normal(this, seeds, dtype, shape);
    }

    @Override
    public NDArray integers(RandomGenerator seeds, long low, long high, long... shape) {
        return random().integers(this, seeds, low, high, shape);
    }

    @Override
    public NDArray einsum(String subscripts, NDArray... operands) {
        return Einsum.of(this, subscripts, operands);
    }

    @Override
    public HostBuffer hostBuffer(int bytes) {
        refuseInRecording("Allocating a host buffer");
        return new PinnedBuffer(new GraphArray(this, graph().createOnHost(owner(), bytes)));
    }

    @Override
    public Event mark() {
        refuseInRecording("Waiting, or an event,");
        return faults().reportingAt(openQueue().mark(), graph());
    }

    @Override
    public void synchronize() {
        mark().await();
    }

    @Override
    public Duration time(Runnable work) {
        refuseInRecording("Timing");
        Duration time = openQueue().time(work);
        checkFaults();
        return time;
    }

    @Override
    public Recording record(Runnable work) {
        Recording recording = new ScopeRecording(this, work);
        recording.replay();
        return recording;
    }

    @Override
    public void close() {
        if (outermost == this) {
            engine.safetyNet().forget(ownership);
        }
        try {
            ownership.seal().forEach(Ownership::checkFaults);
        } catch (WarpbayException | IllegalStateException e) {
            // A failed device or an interrupt is reported by what computes or waits, and must not hinder closing.
            LOG.debug("Handled: the faults of a closing scope could not be checked", e);
        } finally {
            ownership.close(null);
        }
    }

    private RandomArrays random() {
        refuseInRecording("Drawing random numbers");
        graph().checkOpen(owner());
        return engine.libraries().require(RandomArrays.class, device);
    }

    private WorkQueue openQueue() {
        graph().checkOpen(owner());
        return queue();
    }
}
