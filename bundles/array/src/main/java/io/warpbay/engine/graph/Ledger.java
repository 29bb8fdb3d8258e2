package io.warpbay.engine.graph;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Memory;
import io.warpbay.internal.backend.View;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The lock of one device's graph, and the reference counts that it guards. The lock is held only for book-keeping:
 * allocating, compiling, computing and freeing all happen {@link #outside} it. It is not reentrant.
 */
final class Ledger {
    private final Mutex lock = new Mutex();
    private final Condition changed = lock.newCondition();
    private final BooleanSupplier reclaim;
    /** The first of the blocks that are to be freed once the lock is given up. */
    private @Nullable Block garbage;

    Ledger(BooleanSupplier reclaim) {
        this.reclaim = reclaim;
    }

    <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            unlock();
        }
    }

    void runLocked(Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            unlock();
        }
    }

    /** Runs work without the lock. Whatever the caller has not reserved may change meanwhile. */
    void outside(Runnable work) {
        try {
            unlock();
            work.run();
        } finally {
            lock.lock();
        }
    }

    /** Waits until another thread has finished some work. The caller then checks its condition again. */
    @SuppressWarnings("WaitNotInLoop")
    void await() {
        try {
            changed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("Interrupted while waiting for another thread's use of an array.", e);
        }
    }

    void signal() {
        changed.signalAll();
    }

    /** Allocates and fills a block, outside the lock. */
    Block produce(Owner payer, DType type, Layout layout, Consumer<View> fill) {
        try {
            unlock();
            Block block = allocate(
                    payer, layout.size() * type.bytes(), () -> payer.queue().allocate(type, layout.size()));
            try {
                if (layout.size() > 0) {
                    fill.accept(new View(block.memory, type, layout));
                }
                return block;
            } catch (RuntimeException | Error e) {
                block.free();
                throw e;
            }
        } finally {
            lock.lock();
        }
    }

    /** Gives a storage its first or a further handle. If the owner is closed, a storage without any is released. */
    Handle adopt(Owner owner, Storage storage, Layout layout) {
        storage.references++;
        Take take;
        try {
            take = owner.take();
            owner.account.checkDevice();
            owner.checkOpen();
        } catch (RuntimeException e) {
            release(storage);
            throw e;
        }
        Handle handle = new Handle(storage, layout, owner);
        owner.add(handle);
        if (take != null) {
            take.made.add(handle);
        }
        return handle;
    }

    void close(Handle handle) {
        Storage storage = handle.storage;
        if (storage != null) {
            handle.owner.account.noteCaller();
            handle.owner.remove(handle);
            handle.storage = null;
            handle.source = null;
            release(storage);
        }
    }

    Expression retain(Expression expression) {
        for (Source source : expression.sources) {
            if (source.references++ == 0) {
                source.block.add(source);
            }
        }
        return expression;
    }

    /** Gives a storage a block, and releases what it had before. */
    void fill(Storage storage, @Nullable Block block) {
        if (storage.expression != null) {
            release(storage.expression);
            storage.expression = null;
        }
        if (storage.block != null) {
            release(storage.block);
        }
        storage.block = block;
    }

    void release(Storage storage) {
        if (--storage.references == 0) {
            fill(storage, null);
        }
    }

    void release(Expression expression) {
        for (Source source : expression.sources) {
            if (--source.references == 0) {
                source.block.remove(source);
                release(source.block);
            }
        }
    }

    void release(Block block) {
        if (--block.references == 0) {
            block.nextGarbage = garbage;
            garbage = block;
        }
    }

    /** Charges for memory and allocates it. It is called without the lock. */
    Block allocate(Owner payer, long bytes, Supplier<Memory> source) {
        payer.account.noteCaller();
        try {
            return charged(payer.account, bytes, source);
        } catch (OutOfDeviceMemoryException e) {
            if (!reclaim.getAsBoolean()) {
                throw e;
            }
            return charged(payer.account, bytes, source);
        }
    }

    private static Block charged(Account account, long bytes, Supplier<Memory> source) {
        account.charge(bytes);
        try {
            return new Block(source.get(), account, bytes);
        } catch (RuntimeException | Error e) {
            account.refund(bytes);
            throw e;
        }
    }

    /** For the few paths on which a lambda would cost a share of the time; all others use {@link #locked}. */
    @SuppressWarnings("LockNotBeforeTry")
    void lock() {
        lock.lock();
    }

    void unlock() {
        Block unused = garbage;
        garbage = null;
        lock.unlock();
        for (Block block = unused; block != null; block = block.nextGarbage) {
            block.free();
        }
    }
}
