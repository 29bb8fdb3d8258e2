package io.warpbay.engine.storage;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.host.Mutex;
import io.warpbay.internal.memory.View;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lock of one device's graph, and the reference counts that it guards, with all other fields of this package. The
 * lock is held only for book-keeping: allocating, compiling, computing and freeing all happen {@link #outside} it, so
 * it must not be taken twice. No other lock is taken under it, except the monitors of checks.
 */
public final class GraphState {
    private final Mutex lock = new Mutex();
    private final Condition changed = lock.newCondition();
    /** The accesses that wait, the earliest first. */
    final List<Access> waiting = new ArrayList<>();

    /** The owners that have had a handle, and are not closed. */
    public final Set<Owner> owners = new HashSet<>();

    /** Where the collector puts the handles and the captured work that the program has lost. */
    public final ReferenceQueue<Object> lost = new ReferenceQueue<>();

    public final Dependent.Unlisted unlisted = new Dependent.Unlisted();

    /** Blocks that only deferred values keep, for {@code ClosedInputs} to review. */
    public final Deque<Block> toReview = new ArrayDeque<>();

    /** The numbers of handles that have been made, and of blocks that have been freed. */
    public long adopted;

    public long freed;

    private long time;
    /** The first of the blocks that are to be freed once the lock is given up. */
    private @Nullable Block garbage;

    /** Returns a number that is greater than all before it. */
    public long tick() {
        return ++time;
    }

    public <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            unlock();
        }
    }

    public void runLocked(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            unlock();
        }
    }

    /** Runs work without the lock. Whatever the caller has not reserved may change meanwhile. */
    public void outside(Runnable work) {
        try {
            unlock();
            work.run();
        } finally {
            lock.lock();
        }
    }

    /** Waits until another thread has finished some work. The caller then checks its condition again. */
    @SuppressWarnings("WaitNotInLoop")
    public void await() {
        try {
            changed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("Interrupted while waiting for another thread's use of an array.", e);
        }
    }

    public void signal() {
        changed.signalAll();
    }

    /** Allocates and fills a block, outside the lock. */
    public Block produce(Allocator allocator, Owner payer, DType type, Layout layout, Consumer<View> fill) {
        Block block;
        try {
            unlock();
            block = allocator.allocate(
                    payer, layout.size() * type.bytes(), () -> payer.queue().allocate(type, layout.size()));
            try {
                if (layout.size() > 0) {
                    fill.accept(new View(block.memory, type, layout));
                }
            } catch (RuntimeException | Error e) {
                block.close();
                throw e;
            }
        } finally {
            lock.lock();
        }
        return admit(payer, block);
    }

    /** Makes a block that has just been filled known to the graph. */
    public Block admit(Owner payer, Block block) {
        block.writtenAt = tick();
        TaintFlow.made(payer, block);
        return block;
    }

    /** Gives a storage its first or a further handle. If the owner is closed, a storage without any is released. */
    public Handle adopt(Owner owner, Storage storage, Layout layout) {
        storage.references++;
        RecordingPass pass;
        try {
            pass = owner.pass();
            owner.account.checkDevice();
            owner.checkOpen();
        } catch (RuntimeException e) {
            release(storage);
            throw e;
        }
        Handle handle = new Handle(storage, layout, owner, lost);
        assign(handle.reference, owner);
        adopted++;
        if (pass != null) {
            pass.made.add(handle);
        } else if (storage.references == 1) {
            storage.payer = owner;
        }
        return handle;
    }

    /** Returns the first handle of a new storage, which takes over one of a block's references. */
    public Handle adopt(Owner owner, DType type, Layout layout, Block block) {
        Storage storage = new Storage(type, layout);
        fill(storage, block);
        return adopt(owner, storage, layout);
    }

    public void assign(HandleReference reference, Owner owner) {
        if (owner.handles == null) {
            owners.add(owner);
        }
        owner.add(reference);
    }

    /** Returns the references of all open handles. */
    public List<HandleReference> openHandles() {
        List<HandleReference> all = new ArrayList<>();
        for (Owner owner : owners) {
            for (HandleReference reference = owner.handles; reference != null; reference = reference.next) {
                all.add(reference);
            }
        }
        return all;
    }

    public void close(HandleReference reference) {
        Storage storage = reference.storage;
        if (storage != null) {
            reference.owner.remove(reference);
            reference.storage = null;
            release(storage);
        }
    }

    public Expression retain(Expression expression) {
        for (Source source : expression.sources) {
            if (source.references++ == 0) {
                source.block.add(source);
            }
        }
        return expression;
    }

    /** Keeps a storage for an operation, and with it the block that it has or will get. */
    public Storage hold(Storage storage) {
        storage.references++;
        storage.holds++;
        return storage;
    }

    public void endHold(Storage storage) {
        storage.holds--;
        release(storage);
    }

    /** Gives a storage a block with one of its references, and releases what the storage had before. */
    public void fill(Storage storage, @Nullable Block block) {
        if (block != null) {
            block.storages++;
        }
        unlisted.remove(storage);
        for (Dependent input = storage.inputs; input != null; input = input.sibling) {
            input.remove();
            Block kept = input.source.block;
            // Reviewing at each loss would take quadratic time.
            if (kept.deferredBytes <= kept.mostDeferredBytes / 4 * 3) {
                reviewIfClosed(kept);
            }
        }
        if (storage.expression != null) {
            if (storage.expression.root.holder == storage) {
                storage.expression.root.holder = null;
            }
            release(storage.expression);
        }
        if (storage.block != null) {
            storage.block.storages--;
            reviewIfClosed(storage.block);
            release(storage.block);
        }
        if (storage.computation != null) {
            storage.computation.storage = null;
            storage.computation.recipe = null;
            storage.computation = null;
        }
        storage.inputs = null;
        storage.expression = null;

        storage.onMissed = null;
        storage.block = block;
    }

    /** As {@link #fill}, with an expression's values. If it is droppable, a shortage of memory may defer it again. */
    public void store(Storage storage, Expression value, Block block, boolean droppable) {
        boolean holdsRoot = value == storage.expression && value.root.holder == storage;
        fill(storage, block);
        storage.computation = new Storage.Computation(storage, droppable ? value : null, tick());
        if (holdsRoot) {
            value.root.holder = storage.computation;
        }
    }

    /** Gives a storage an expression that has been retained for it, and releases what it had before. */
    public void defer(Storage storage, Expression expression) {
        if (storage.expression != null || storage.block != null) {
            fill(storage, null);
        }
        storage.expression = expression;
        if (!expression.root.isLeaf() && Storage.holding(expression.root) == null) {
            expression.root.holder = storage;
        }
        unlisted.add(storage);
    }

    public void reviewIfClosed(Block block) {
        if (block.storages == 0 && block.isWorthReviewing() && !block.awaitsReview) {
            block.awaitsReview = true;
            toReview.add(block);
        }
    }

    public void release(Storage storage) {
        if (--storage.references == 0) {
            fill(storage, null);
        }
    }

    public void release(Expression expression) {
        for (Source source : expression.sources) {
            if (--source.references == 0) {
                source.block.remove(source);
                release(source.block);
            }
        }
    }

    public void release(Block block) {
        if (--block.references == 0) {
            freed++;
            block.refund();
            block.nextGarbage = garbage;
            garbage = block;
        }
    }

    /** For the few paths on which a lambda would cost a share of the time; all others use {@link #locked}. */
    public void lock() {
        lock.lock();
    }

    public void unlock() {
        Block unused = garbage;
        garbage = null;
        lock.unlock();
        while (unused != null) {
            Block block = unused;
            unused = block.nextGarbage;
            block.nextGarbage = null;
            if (!block.borrowed) {
                block.memory.free();
            }
        }
    }
}
