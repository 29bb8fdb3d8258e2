package io.warpbay.cuda.launch;

import io.warpbay.cuda.stream.Generation;
import io.warpbay.cuda.stream.GpuStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Times the work on a stream between two events. While it is open, the worker is not changed. */
final class Stopwatch implements AutoCloseable {
    private static final String WHAT = "The work that was being timed";

    private final GpuResources resources;
    private final GpuStream stream;
    private final Generation generation;
    private final List<Long> events = new ArrayList<>();

    /** The caller holds the gate. */
    Stopwatch(GpuResources resources, GpuStream stream) {
        this.resources = resources;
        this.stream = stream;
        generation = resources.streams.generation();
        resources.stopwatches.add(this);
    }

    void stamp() {
        resources.gate.run(() -> stream.enqueue(List.of(), List.of(), handle -> {
            generation.check(WHAT);
            events.add(resources.context.createEvent(true));
            resources.context.record(events.get(events.size() - 1), handle);
        }));
    }

    Duration read() {
        return resources.gate.call(() -> {
            generation.check(WHAT);
            stream.markEnd().await();
            return Duration.ofNanos(Math.round(1e6 * resources.context.millisBetween(events.get(0), events.get(1))));
        });
    }

    @Override
    public void close() {
        resources.gate.runIfOpen(() -> {
            resources.stopwatches.remove(this);
            if (!generation.isLost()) {
                events.forEach(resources.context::destroyEvent);
            }
        });
    }
}
