package io.warpbay.engine.graph;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.account.Account;
import io.warpbay.engine.account.UnclosedArrays;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.storage.ActiveRecordings;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.CapturedMemory;
import io.warpbay.engine.storage.Expression;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.HandleReference;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.RecordingPass;
import io.warpbay.engine.storage.Storage;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.schedule.Costs;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.memory.Workspace;
import io.warpbay.internal.program.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All arrays of one device, and the deferred work between them. Any thread may call any method. */
public final class Graph {

    public final GraphState state = new GraphState();
    final Evaluator evaluator;
    final Writer writer;
    private final ActiveRecordings recordings;
    private final ClosedInputs closedInputs;
    private final Reclaimer reclaimer;
    private final ExpressionBuilder builder;

    /** Creates a graph without arrays. */
    public Graph(Host host, Costs costs, LibraryRunner libraries) {
        Schedules schedules = new Schedules(costs);
        recordings = host.recordings();
        closedInputs = new ClosedInputs(state, schedules, libraries);
        reclaimer = new Reclaimer(state, closedInputs, host);
        evaluator = new Evaluator(state, reclaimer, schedules, libraries);
        builder = new ExpressionBuilder(state, evaluator);
        writer = new Writer(state, reclaimer, evaluator, builder);
    }

    /** Returns an owner without handles. */
    public Owner newOwner(WorkQueue queue, Account account) {
        return new Owner(queue, account, recordings);
    }

    /** Allocates a row-major array, and lets {@code fill} write it unless it is empty. */
    public Handle create(Owner owner, DType type, Layout layout, Consumer<View> fill) {
        reclaimer.freeFound();
        return state.locked(() -> {
            owner.checkOpen();
            return state.adopt(owner, type, layout, state.produce(reclaimer, owner, type, layout, fill));
        });
    }

    /** Returns an array whose values are the positions in a layout, and that takes no memory. */
    public Handle positions(Owner owner, Layout layout) {
        return state.locked(() -> state.adopt(owner, DType.INT64, layout, new Block(Memory.NONE, owner.account)));
    }

    /** Allocates bytes that both the host and the device can address. */
    public Handle createOnHost(Owner owner, int bytes) {
        Layout layout = Layout.of(bytes);
        checkOpen(owner);
        reclaimer.freeFound();
        Block block = reclaimer.allocateOnHost(owner, bytes);
        block.exposed = true;
        return state.locked(() -> state.adopt(owner, DType.UINT8, layout, block));
    }

    /** Returns an array of another type at the start of the exposed memory that {@code base} has. */
    public Handle reinterpret(Owner owner, Handle base, DType type, Layout layout) {
        return state.locked(() -> {
            Block block = base.open().block();
            block.references++;
            return state.adopt(owner, type, layout, block);
        });
    }

    /** Returns another handle to the same storage. */
    public Handle view(Owner owner, Handle base, Layout layout) {
        reclaimer.freeFound();
        return state.locked(() -> state.adopt(owner, base.open(), layout));
    }

    /** Returns the result of a formula that broadcasts to {@code layout}, to be computed when needed. */
    public Handle defer(Owner owner, Layout layout, Formula formula, Handle... operands) {
        reclaimer.freeFound();
        state.lock();
        try {
            Expression expression = builder.combine(formula, layout, owner, operands);
            Storage storage = new Storage(expression.root.type, layout);
            state.defer(storage, expression);
            Handle result = state.adopt(owner, storage, layout);
            if (expression.readsExposedMemory()) {
                try {
                    evaluator.compute(storage, owner);
                } catch (RuntimeException e) {
                    state.close(result.reference);
                    throw e;
                }
            }
            return result;
        } finally {
            state.unlock();
        }
    }

    /** Enqueues what was deferred for an array, which from then on stays stored. */
    public void evaluate(Owner payer, Handle handle) {
        state.lock();
        try {
            evaluator.compute(handle.open(), payer);
            handle.open().keepStored();
            closedInputs.review(recordings);
        } finally {
            state.unlock();
        }
    }

    /** The same for several arrays together. */
    public void evaluate(Owner payer, List<Handle> handles) {
        change(() -> {
            List<Storage> storages = handles.stream().map(Handle::open).toList();
            storages.forEach(state::hold);
            try {
                evaluator.compute(storages, payer);
                storages.forEach(Storage::keepStored);
            } finally {
                storages.forEach(state::endHold);
            }
        });
    }

    /** Implements {@link NDArray#freeze}. */
    public void freeze(Owner payer, Handle handle) {
        change(() -> writer.freeze(handle.open(), payer));
    }

    /** Tells whether a fault of the device has lost an array's values. */
    public boolean isLost(Handle handle) {
        return state.locked(() ->
                handle.open().block != null && handle.open().block().memory.isLost());
    }

    /** Writes a formula over operands that broadcast to the target, and may overlap it. */
    public void assign(Owner payer, Handle target, Formula formula, Handle... operands) {
        change(() -> {
            beforeWriting(target);
            writer.assign(target, formula, payer, operands);
        });
    }

    /** Lets {@code action} overwrite all of a target that is not empty. */
    public void overwrite(Owner payer, Handle target, Consumer<View> action) {
        change(() -> {
            beforeWriting(target);
            writer.overwrite(target, payer, action);
        });
    }

    /** Computes the arrays, and holds them until the lease is closed. */
    public Lease lease(Owner payer, List<Handle> read, List<Handle> written) {
        return lease(payer, joined(read, written), read.size());
    }

    /** Leases the first {@code reads} handles for reading, and the others for writing. */
    public Lease lease(Owner payer, Handle[] handles, int reads) {
        return state.locked(() -> new GraphLease(this, payer, handles, reads, null).passingTaints(null));
    }

    /** Holds a lease for writing while {@code action} enqueues work on it that also computes a formula. */
    public void consume(Owner payer, Fused fused, List<Handle> written, BiConsumer<Program, Lease> action) {
        change(() -> {
            written.forEach(this::beforeWriting);
            Expression values = builder.combine(
                    fused.formula(), fused.space(), payer, fused.operands().toArray(new Handle[0]));
            try {
                GraphLease lease = new GraphLease(this, payer, written.toArray(new Handle[0]), 0, values);
                try (Evaluation evaluation = evaluator.begin(payer, lease.access())) {
                    evaluation.walk((stored, words) -> FlatGraph.ofOperand(values.root, stored, words));
                    state.outside(() -> evaluation.run(program -> action.accept(program, lease)));
                    lease.passingTaints(values);
                } finally {
                    lease.end();
                }
            } finally {
                state.release(values);
            }
        });
    }

    /** Computes an array, and from now on neither moves its memory, nor defers reading it, nor frees it unasked. */
    public void expose(Owner payer, Handle handle) {
        state.runLocked(() -> {
            evaluator.compute(handle.open(), payer);
            handle.open().checkWritable();
            handle.open().block().exposed = true;
            handle.reference.lent = true;
        });
    }

    /** Returns an array in memory that other code owns, and for which nobody is charged. */
    public Handle wrap(Owner owner, Memory memory, DType type, Layout layout) {
        return state.locked(() -> {
            Storage storage = new Storage(type, Layout.of(layout.highest() + 1));
            state.fill(storage, new Block(memory, owner.account));
            storage.block().exposed = true;
            Handle handle = state.adopt(owner, storage, layout);
            // Freeing it waits for its work, which nobody who merely allocates should have to.
            handle.reference.lent = true;
            return handle;
        });
    }

    /** Tells whether writing one array could change the other. */
    public boolean mayOverlap(Handle a, Handle b) {
        return state.locked(() -> {
            Storage first = a.open();
            Storage second = b.open();
            return (first == second || (first.block != null && first.block == second.block))
                    && a.mayOverlap(b.type, b.layout);
        });
    }

    /** Hands an array to another owner, and runs {@code onMoved} as part of that. */
    public void move(Handle handle, Owner owner, Runnable onMoved) {
        state.runLocked(() -> {
            Storage storage = handle.open();
            owner.checkOpen();
            if (storage.payer == handle.reference.owner) {
                storage.payer = owner;
            }
            handle.reference.owner.remove(handle.reference);
            state.assign(handle.reference, owner);
            onMoved.run();
        });
    }

    /** Throws {@link IllegalStateException} if the array is closed. */
    public void checkOpen(Handle handle) {
        state.runLocked(handle::open);
    }

    /** Throws {@link IllegalStateException} if the owner is closed. */
    public void checkOpen(Owner owner) {
        state.runLocked(owner::checkOpen);
    }

    /** Tells whether the array is open. */
    public boolean isOpen(Handle handle) {
        return state.locked(() -> handle.reference.storage != null);
    }

    /** Closes an array, unless it is closed. */
    public void close(Handle handle) {
        state.lock();
        try {
            closeLocked(handle);
            closedInputs.review(recordings);
        } finally {
            state.unlock();
        }
    }

    /** Closes all that some owners have, and refuses to give them more. Their faults are no longer a scope's. */
    public void close(List<Owner> owners, @Nullable UnclosedArrays unclosed) {
        List<CapturedMemory> captures = new ArrayList<>(0);
        change(() -> {
            for (Owner owner : owners) {
                owner.account.noteCaller();
                owner.closed = true;
                state.owners.remove(owner);
                if (unclosed != null && owner.lost != null) {
                    unclosed.addAll(owner.lost);
                }
                for (HandleReference reference = owner.handles; reference != null; reference = owner.handles) {
                    if (unclosed != null) {
                        unclosed.add(reference.origin);
                    }
                    state.close(reference);
                }
                captures.addAll(owner.captures);
            }
        });
        captures.forEach(CapturedMemory::close);
        owners.forEach(owner -> owner.checks.moveTo(owner.account.abandoned));
    }

    /** Frees the arrays that the collector has found the program to have lost. */
    public void freeLost() {
        reclaimer.freeFound();
    }

    /** Frees what the last collection has found, and what can be computed again, for another Warpbay that is short. */
    public void freeGarbage() {
        reclaimer.freeGarbage();
    }

    public void closeAll(Collection<Handle> handles) {
        change(() -> handles.forEach(this::closeLocked));
    }

    public GraphLease leaseWithoutTaints(Owner payer, Handle[] handles, int reads) {
        return state.locked(() -> new GraphLease(this, payer, handles, reads, null));
    }

    public Workspace workspace(Owner payer) {
        return (bytes, source) -> reclaimer.allocate(payer, bytes, source);
    }

    /** Runs work under the lock that may close or overwrite the inputs of deferred values. */
    void change(Runnable work) {
        state.lock();
        try {
            work.run();
            closedInputs.review(recordings);
        } finally {
            state.unlock();
        }
    }

    void beforeWriting(Handle target) {
        target.asOperand().checkWritable();
        RecordingPass pass = recordings.current();
        if (pass != null && pass.listener != null && pass.isFromBefore(target)) {
            pass.listener.writesOutside();
        }
        closedInputs.reviewBeforeWriting(target, recordings);
    }

    private void closeLocked(Handle handle) {
        handle.reference.owner.account.noteCaller();
        handle.source = null;
        state.close(handle.reference);
    }

    private static Handle[] joined(List<Handle> first, List<Handle> second) {
        Handle[] both = new Handle[first.size() + second.size()];
        for (int i = 0; i < both.length; i++) {
            both[i] = i < first.size() ? first.get(i) : second.get(i - first.size());
        }
        return both;
    }

    /** What the graphs of all devices share. */
    public interface Host {
        /** Returns the threads that are recording. */
        ActiveRecordings recordings();

        /** Returns the way to the garbage collector. */
        GarbageCollector collector();

        /** Tells whether all that this thread makes now will be freed without the collector. */
        boolean isComputing();

        /** Closes the scopes that the collector has found the program to have lost. */
        void closeLostScopes();

        /** Has the JVM's other Warpbays free their garbage, since they share its devices and their limits. */
        void freeGarbageOfOthers();
    }
}
