package io.warpbay.engine.storage;

import io.warpbay.engine.account.Account;
import io.warpbay.engine.fault.TaintMap;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.Workspace;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A piece of memory, and who depends on it. The graph's lock guards all of it. */
public final class Block implements Workspace.Piece {
    public final Memory memory;
    final Account account;
    public final long bytes;
    public int references = 1;

    /** The number of storages that have it. Without any, only deferred values keep it. */
    public int storages;

    /** The sizes of the deferred values that read it: now, and at most since they were last reviewed. */
    public long deferredBytes;

    public long mostDeferredBytes;
    public boolean awaitsReview;

    /** The graph's tick at the last write. */
    long writtenAt;

    TaintMap taints = TaintMap.NONE;

    /** Whether code outside the graph can reach the memory, so that it can neither be replaced nor read later. */
    public boolean exposed;
    /** Whether the memory is another block's, which frees it. */
    public boolean borrowed;

    /** The number of recordings that know the address. */
    public int pins;

    /** The first of the sources that read this block. */
    public @Nullable Source sources;

    public int sourceCount;

    @Nullable
    Block nextGarbage;

    // The state of a readers-writer lock, which is held while work runs or is enqueued.
    int readers;
    boolean writing;

    /** Takes over memory for which nobody is charged. */
    public Block(Memory memory, Account account) {
        this(memory, account, 0);
    }

    private Block(Memory memory, Account account, long bytes) {
        this.memory = memory;
        this.account = account;
        this.bytes = bytes;
        account.growth.allocated();
    }

    /** Charges for memory and allocates it, with no attempt to make room. */
    public static Block allocate(Owner payer, long bytes, Supplier<Memory> source) {
        payer.account.noteCaller();
        payer.account.charge(bytes);
        try {
            return new Block(source.get(), payer.account, bytes);
        } catch (RuntimeException | Error e) {
            payer.account.refund(bytes);
            throw e;
        }
    }

    @Override
    public Memory memory() {
        return memory;
    }

    /** Frees a block that the graph has never known. */
    @Override
    public void close() {
        refund();
        memory.free();
    }

    void refund() {
        account.refund(bytes);
        account.growth.freed(memory, bytes);
    }

    void addDeferredBytes(long more) {
        deferredBytes += more;
        mostDeferredBytes = Math.max(mostDeferredBytes, deferredBytes);
    }

    /** Tells whether deferred values read it, and freeing it could be worth a kernel. */
    public boolean isWorthReviewing() {
        return sources != null && bytes > Dependent.BLOCK_OVERHEAD;
    }

    /** Tells whether a storage may leave this block for another. */
    public boolean isReplaceable() {
        return pins == 0 && !exposed;
    }

    public void add(Source source) {
        references++;
        sourceCount++;
        addDeferredBytes(source.deferredBytes);
        source.previous = null;
        source.next = sources;
        if (sources != null) {
            sources.previous = source;
        }
        sources = source;
    }

    /** Unlists a source. The caller releases the reference that it held. */
    public void remove(Source source) {
        sourceCount--;
        addDeferredBytes(-source.deferredBytes);
        if (source.previous != null) {
            source.previous.next = source.next;
        } else {
            sources = source.next;
        }
        if (source.next != null) {
            source.next.previous = source.previous;
        }
        source.next = null;
        source.previous = null;
    }
}
