package io.warpbay.engine.scope;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.Device;
import io.warpbay.device.Event;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.fault.Taint;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.Owner;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.host.Shutdown;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.View;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A scope on one device. The packages of operations add the ways to make arrays. */
public abstract class ArrayScope implements BackendScope {
    private static final Logger LOG = LoggerFactory.getLogger(ArrayScope.class);

    private final Engine engine;
    private final ComputeDevice device;
    private final Ownership ownership;
    /** Also keeps the enclosing scopes from counting as lost while this one is in use. */
    private final @Nullable ArrayScope parent;

    private final @Nullable Object openedIn;

    protected ArrayScope(Engine engine, ComputeDevice device, Ownership ownership, @Nullable ArrayScope parent) {
        this.engine = engine;
        this.device = device;
        this.ownership = ownership;
        this.parent = parent;
        this.openedIn = engine.blocks().token();
        engine.lostScopes().watch(this, ownership);
    }

    /** Returns the array for a handle that this scope owns. */
    public abstract GraphArray arrayOf(Handle handle);

    protected abstract ArrayScope nested(ComputeDevice device, Ownership ownership);

    protected Ownership.Children children() {
        return ownership.children;
    }

    public Engine engine() {
        return engine;
    }

    public Graph graph() {
        return ownership.graph;
    }

    public Owner owner() {
        return ownership.owner;
    }

    public WorkQueue queue() {
        return owner().queue();
    }

    public ArrayScope orNewer(ArrayScope other) {
        return other.owner().number() > owner().number() ? other : this;
    }

    /** Tells whether a scope is this one, or nested in it. */
    public boolean encloses(ArrayScope other) {
        ArrayScope each = other;
        while (each != null && each != this) {
            each = each.parent;
        }
        return each != null;
    }

    /** Returns the {@linkplain ComputeBlocks#token() block} in which it was opened. */
    @Nullable
    Object openedIn() {
        return openedIn;
    }

    @Override
    public ArrayScope forResults() {
        return engine.blocks().redirect(this);
    }

    /** Refuses an array that this scope's device cannot reach. */
    public GraphArray accept(NDArray array) {
        GraphArray own = GraphArray.of(array);
        if (own.scope().device != device) {
            throw new IllegalArgumentException("An array on " + own.device().id() + " cannot be used on " + device.id()
                    + "; copy it over with toDevice");
        }
        return own;
    }

    /** Returns an array whose values are the positions in a layout. It can only be read, and takes no memory. */
    public GraphArray positions(Layout layout) {
        return arrayOf(graph().positions(owner(), layout));
    }

    /** As {@link FaultChecks#run}, for faults that are put down to this scope. */
    public <T> T checking(@Nullable Routine routine, BiFunction<GraphArray, FaultFlag, T> work) {
        return FaultChecks.run(graph(), owner(), routine, (array, flag) -> work.apply(arrayOf(array), flag));
    }

    @Override
    public void refuseInRecording(String what) {
        engine.recordings().refuse(what);
    }

    /** Closes the scope of a block's temporaries without a wait, and leaves its faults to another. */
    void closeInto(ArrayScope successor) {
        ownership
                .seal()
                .forEach(each -> each.owner.checks().moveTo(successor.owner().checks()));
        release();
    }

    public Scope newestWith(NDArray... arrays) {
        return Stream.of(arrays)
                .map(array -> accept(array).scope())
                .reduce(this, ArrayScope::orNewer)
                .forResults();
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
        engine.lostScopes().sweep();
        return nested(device, ownership.children.open(graph(), device, owner().account(), owner().ownQueue(), stream));
    }

    @Override
    public <T> T compute(Supplier<T> block) {
        return engine.blocks().run(this, block);
    }

    @Override
    public void compute(Runnable block) {
        compute(() -> {
            block.run();
            return this;
        });
    }

    @Override
    public void eval(NDArray... arrays) {
        graph().evaluate(
                        receiver().owner(),
                        Stream.of(arrays).map(array -> accept(array).handle()).toList());
    }

    @Override
    public NDArray borrow(NDArray array) {
        GraphArray own = accept(array);
        ArrayScope on = receiver();
        return on.arrayOf(graph().view(on.owner(), own.handle(), own.layout()));
    }

    public GraphArray create(DType type, Layout layout, Consumer<View> fill) {
        ArrayScope on = receiver();
        return on.arrayOf(graph().create(on.owner(), type, layout, fill));
    }

    @Override
    public GraphArray scratch(DType dtype, long... shape) {
        return create(requireNonNull(dtype), Layout.of(shape), view -> {});
    }

    @Override
    public GraphArray empty(DType dtype, long... shape) {
        return engine.policy().clearsMemory()
                ? create(requireNonNull(dtype), Layout.of(shape), forResults().queue()::clear)
                : scratch(dtype, shape);
    }

    public GraphArray defer(Layout layout, Formula formula, Handle... operands) {
        ArrayScope on = receiver();
        return on.arrayOf(graph().defer(on.owner(), layout, formula, operands));
    }

    public GraphArray fromPositions(Layout positions, Formula formula) {
        try (GraphArray source = positions(positions)) {
            return defer(positions.compact(), formula, source.handle());
        }
    }

    @Override
    public Event mark() {
        refuseInRecording("Waiting, or an event,");
        return unreportedFaults().reportedAt(openQueue().mark());
    }

    @Override
    public void synchronize() {
        mark().await();
    }

    @Override
    public Duration time(Runnable work) {
        refuseInRecording("Timing");
        Duration time = openQueue().time(work);
        unreportedFaults().verify();
        return time;
    }

    @Override
    public void close() {
        // Closing waits for the device's checks and calls the driver, and neither may hold up a shutdown.
        if (ForeignCalls.isDriverStalled() || Shutdown.isJvmEnding()) {
            Shutdown.step(toString(), this::verifyAndClose);
        } else {
            verifyAndClose();
        }
    }

    private void verifyAndClose() {
        try {
            ownership
                    .seal()
                    .forEach(each -> verifyUninterruptibly(each.owner.checks().unreported()));
        } finally {
            release();
        }
    }

    private void release() {
        try {
            ownership.close(null);
        } finally {
            // The collector could else find the scope while it closes, and it would be reported as lost.
            Reference.reachabilityFence(this);
        }
    }

    /** Returns the scope for a new array of this one's, which must be open also if that is another. */
    protected ArrayScope receiver() {
        ArrayScope on = forResults();
        if (on != this) {
            graph().checkOpen(owner());
        }
        return on;
    }

    /** Within a block of this scope's, those of the block are among them. */
    private Taint unreportedFaults() {
        ArrayScope on = forResults();
        Taint own = owner().checks().unreported();
        return on.parent == this ? own.and(on.owner().checks().unreported()) : own;
    }

    private static void verifyUninterruptibly(Taint taint) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    taint.verify();
                    return;
                } catch (WarpbayException e) {
                    if (!Thread.interrupted()) {
                        // A failed device is reported by what computes or waits, and must not hinder closing.
                        LOG.debug("Handled: the faults of a closing scope could not be checked", e);
                        return;
                    }
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public String toString() {
        return "scope " + owner().number() + " on " + device.id();
    }

    private WorkQueue openQueue() {
        graph().checkOpen(owner());
        return queue();
    }
}
