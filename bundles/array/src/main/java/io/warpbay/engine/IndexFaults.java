package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.device.Event;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.graph.Handle;
import io.warpbay.engine.graph.Owner;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Lease;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The bad indices that a device has met in one scope's work, until they are reported. */
final class IndexFaults {
    private final Lock lock = new ReentrantLock();

    /** An int64 on the device, while there is work that has not been checked. It leads to no scope. */
    private volatile @Nullable Handle flag;

    /** Runs work that notes a bad index in the array that it is given. */
    <T> T watch(ArrayScope scope, Function<GraphArray, T> work) {
        lock.lock();
        try {
            Handle current = flag;
            if (current == null) {
                current = scope.create(DType.INT64, Layout.of(), scope.queue()::clear)
                        .handle();
                flag = current;
            }
            return work.apply(new GraphArray(scope, current));
        } finally {
            lock.unlock();
        }
    }

    /** Waits for the work that was watched, and throws if it met a bad index. */
    void check(Graph graph, Owner owner) {
        if (flag == null) {
            return;
        }
        LongBuffer position = LongBuffer.allocate(1);
        lock.lock();
        try {
            Handle current = flag;
            if (current != null && graph.isOpen(current)) {
                try (Lease lease = graph.lease(owner, List.of(current), List.of())) {
                    lease.queue().download(lease.read().get(0), position);
                }
                graph.close(current);
            }
            flag = null;
        } finally {
            lock.unlock();
        }
        if (position.get(0) < 0) {
            throw new IndexOutOfBoundsException(
                    "An index array that was used in this scope points outside an axis of length " + ~position.get(0)
                            + ". Such an index has read zero, or written nothing; clip or mask the indices first.");
        }
    }

    /** Returns an event at which waiting also reports. */
    Event reportingAt(Event event, Runnable check) {
        return flag == null ? event : new Reporting(event, check);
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
