package io.warpbay.engine.storage;

import io.warpbay.engine.account.Account;
import io.warpbay.engine.fault.Taint;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.device.Capture;
import io.warpbay.internal.device.WorkQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a recording's work, during which all that its thread enqueues goes to one queue. */
public final class RecordingPass {
    public final Owner owner;
    final WorkQueue queue;
    /** The arrays that the work has made, and those from before that it has used. */
    public final Set<Handle> made = new LinkedHashSet<>();

    public final Set<Handle> used = new LinkedHashSet<>();
    /** What each replay does to the taints, given that of its own faults. */
    public final List<Consumer<Taint>> taintSteps = new ArrayList<>();

    /** The routines that can fail in a replay; by identity, since equal ones number their sites apart. */
    public final Set<Routine> routines = Collections.newSetFromMap(new IdentityHashMap<>());

    public boolean canFail;

    /** Hears of the work's operations while it is set. */
    public @Nullable Listener listener;

    /** The storages of the arrays from before. */
    private final Set<Storage> usedStorages = new HashSet<>();

    private final @Nullable RecordingPass first;

    /** Starts a run, which must use only the arrays that {@code first} did if there is one. */
    public RecordingPass(Owner owner, WorkQueue queue, @Nullable RecordingPass first) {
        this.owner = owner;
        this.queue = queue;
        this.first = first;
    }

    /** Sets the listener, and returns the one before. */
    public @Nullable Listener replaceListener(@Nullable Listener next) {
        Listener before = listener;
        listener = next;
        return before;
    }

    /** Tells whether the device only notes this run. */
    public boolean isNoted() {
        return first != null;
    }

    /** Tells whether an array that the work has used or made has its elements in one from before. */
    public boolean isFromBefore(Handle handle) {
        return usedStorages.contains(handle.open());
    }

    void checkDevice(Account account) {
        if (account.device != owner.account.device) {
            throw Capture.refusal(
                    "Work on " + account.device.id() + ", in a scope on " + owner.account.device.id() + ",");
        }
    }

    void uses(Handle handle, Storage storage) {
        checkDevice(handle.reference.owner.account);
        if (!made.contains(handle)) {
            if (first != null && !first.used.contains(handle)) {
                throw Capture.refusal("Using other arrays in the second run than in the first");
            }
            used.add(handle);
            usedStorages.add(storage);
        }
    }

    /** What looks closer at the work than a recording does. It is called with the graph's lock held, and may throw. */
    public interface Listener {
        /** Hears of an operation, with a hash of all that it was given but arrays. */
        void operates(long fingerprint);

        /** Hears that the work is about to write an array from before. */
        void writesOutside();
    }
}
