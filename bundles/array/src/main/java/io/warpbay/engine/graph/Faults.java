package io.warpbay.engine.graph;

import io.warpbay.array.DType;
import io.warpbay.device.Event;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.Routine;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The bad indices and Java exceptions that a device has met in one owner's work, until they are reported. */
public final class Faults {
    private final Owner owner;
    private final Lock lock = new ReentrantLock();
    /** By identity, since equal routines number their sites apart. */
    private final Set<Routine> routines = Collections.newSetFromMap(new IdentityHashMap<>(2));

    private final AtomicReference<@Nullable RuntimeException> thrown = new AtomicReference<>();
    /** An int64 on the device: an axis's length, complemented, or a routine's site. */
    private @Nullable Handle flag;

    private volatile boolean unchecked;

    Faults(Owner owner) {
        this.owner = owner;
    }

    /** Runs work that notes a fault in the array that it is given. */
    public <T> T watch(Graph graph, @Nullable Routine routine, Function<Handle, T> work) {
        lock.lock();
        try {
            if (flag == null) {
                flag = graph.create(owner, DType.INT64, Layout.of(), owner.ownQueue()::clear);
            }
            if (routine != null) {
                routines.add(routine);
            }
            unchecked = true;
            return work.apply(flag);
        } finally {
            lock.unlock();
        }
    }

    /** Takes an exception from watched work on the CPU. */
    public void note(RuntimeException fault) {
        thrown.compareAndSet(null, fault);
    }

    /** Waits for the work that was watched, and throws if it met a fault. */
    public void check(Graph graph) {
        if (!unchecked || owner.account.takes.current() != null) {
            return;
        }
        RuntimeException fault;
        lock.lock();
        try {
            long word = flag != null && unchecked && graph.isOpen(flag) ? take(graph, flag) : 0;
            fault = word == 0 ? thrown.getAndSet(null) : explain(word);
            routines.clear();
            unchecked = false;
        } finally {
            lock.unlock();
        }
        if (fault != null) {
            throw fault;
        }
    }

    /** Returns an event at which waiting also reports. */
    public Event reportingAt(Event event, Graph graph) {
        return unchecked ? new Reporting(event, () -> check(graph)) : event;
    }

    /** Returns the routines that have run since the last check. */
    List<Routine> routines() {
        lock.lock();
        try {
            return List.copyOf(routines);
        } finally {
            lock.unlock();
        }
    }

    /** As {@link #watch}, for work that knows the flag already. */
    boolean watchAll(List<Routine> all, BooleanSupplier work) {
        lock.lock();
        try {
            routines.addAll(all);
            unchecked = true;
            return work.getAsBoolean();
        } finally {
            lock.unlock();
        }
    }

    private long take(Graph graph, Handle handle) {
        LongBuffer word = LongBuffer.allocate(1);
        try (Lease lease = graph.lease(owner, List.of(handle), List.of())) {
            lease.queue().download(lease.read().get(0), word);
        }
        if (word.get(0) != 0) {
            graph.assign(owner, handle, nodes -> Node.integer(DType.INT64, 0));
        }
        return word.get(0);
    }

    private RuntimeException explain(long word) {
        return word < 0
                ? new IndexOutOfBoundsException(
                        "An index array that was used in this scope points outside an axis of length " + ~word
                                + ". Such an index has read zero, or written nothing; clip or mask the indices first.")
                : routines.stream()
                        .flatMap(routine -> routine.explain(word).stream())
                        .findFirst()
                        .orElseGet(() -> new IndexOutOfBoundsException("A kernel in this scope has failed."));
    }

    private record Reporting(Event event, Runnable check) implements Event {
        @Override
        public boolean isDone() {
            return event.isDone();
        }

        @Override
        public void await() {
            event.await();
            check.run();
        }

        @Override
        public boolean await(Duration timeout) {
            boolean done = event.await(timeout);
            if (done) {
                check.run();
            }
            return done;
        }

        @Override
        public CompletionStage<Void> whenDone() {
            return event.whenDone();
        }
    }
}
