package io.warpbay.cuda.launch;

import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.StreamPosition;
import io.warpbay.device.Event;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A point in a stream, or none to wait for. A device that has stopped has finished all its work. */
record StreamEvent(GpuResources resources, @Nullable StreamPosition position, Generation generation) implements Event {
    @Override
    public boolean isDone() {
        return position == null || holds(position::isReached);
    }

    @Override
    public void await() {
        if (position != null) {
            holds(() -> position.await(Long.MAX_VALUE));
        }
    }

    @Override
    public boolean await(Duration timeout) {
        return position == null || holds(() -> position.await(TimeUnit.NANOSECONDS.convert(timeout)));
    }

    @Override
    public CompletionStage<Void> whenDone() {
        return resources.completions.of(this);
    }

    private boolean holds(BooleanSupplier question) {
        AtomicBoolean done = new AtomicBoolean(true);
        resources.gate.waitIfOpen(() -> {
            generation.check("The work before an event");
            done.set(question.getAsBoolean());
        });
        return done.get();
    }
}
