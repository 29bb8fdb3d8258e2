package io.warpbay.cuda.launch;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.device.Event;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.Capture;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.profile.Profile;
import java.nio.Buffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A queue whose work becomes a CUDA graph. It keeps the memory and the kernels that the graph refers to. */
final class CaptureQueue extends StreamQueue implements Capture {

    private final GpuResources resources;
    private final GpuStream home;
    private final List<View> owned = new ArrayList<>();
    /** The addresses of what the work has freed, by size. Its steps follow each other, so later ones may reuse them. */
    private final NavigableMap<Long, Deque<Long>> freed = new TreeMap<>();

    private final Set<LoadedKernels.Loaded> modules = new HashSet<>();
    private final Set<Gate> libraries = new HashSet<>();
    private List<View> read = List.of();
    private List<View> written = List.of();
    private @Nullable Flag flag;

    /** The caller holds the gate. */
    CaptureQueue(GpuResources resources, GpuStream home) {
        super(resources, resources.streams.capturing(resources.exclusive));
        this.resources = resources;
        this.home = home;
        resources.captures.add(this);
    }

    @Override
    public WorkQueue queue() {
        return this;
    }

    @Override
    public Memory allocate(DType type, long elements) {
        long bytes = elements * type.bytes();
        if (bytes == 0) {
            return Memory.EMPTY;
        }
        Map.Entry<Long, Deque<Long>> fit = freed.ceilingEntry(bytes);
        if (fit == null) {
            Memory memory = resources.pool.allocate(bytes, home);
            owned.add(new View(memory, DType.UINT8, Layout.of(bytes)));
            return new Lent(((OrderedMemory) memory).address(), bytes);
        }
        Lent lent = new Lent(fit.getValue().pop(), fit.getKey());
        if (fit.getValue().isEmpty()) {
            freed.remove(fit.getKey());
        }
        return lent;
    }

    @Override
    public FaultFlag flag() {
        if (flag == null) {
            flag = new Flag(((OrderedMemory) allocate(DType.INT64, 1)).address());
            clear(wordOf(flag));
        }
        return flag;
    }

    @Override
    public void finish() {
        resources.gate.run(stream().captured()::finish);
        read = outside(false);
        written = outside(true);
    }

    @Override
    public long bytes() {
        return owned.stream().mapToLong(view -> view.layout().size()).sum();
    }

    @Override
    public boolean writes(Memory memory) {
        return stream().captured().touched().getOrDefault(memory, false);
    }

    @Override
    public boolean replay(@Nullable FaultFlag faults) {
        if (!replayWithin(libraries.iterator(), faults)) {
            return false;
        }
        new StreamQueue(resources, home).watch(() -> "a replay");
        return true;
    }

    @Override
    public void close() {
        resources.gate.runIfOpen(this::destroy);
    }

    /** Frees it all. The caller holds the gate. */
    void destroy() {
        if (!resources.captures.remove(this)) {
            return;
        }
        resources.attempt("ending a graph", stream().captured()::destroy);
        modules.forEach(LoadedKernels.Loaded::close);
        resources.attempt("ordering a graph's memory", () -> home.enqueue(List.of(), owned, handle -> {}));
        owned.forEach(view -> view.memory().free());
    }

    boolean isFinished() {
        return stream().captured().isFinished();
    }

    @Override
    public void useLibrary(String name, boolean recordable, Gate lifetime) {
        if (!recordable) {
            throw Capture.refusal("This call of " + name);
        }
        libraries.add(lifetime);
    }

    @Override
    void launched(LoadedKernels.Loaded module) {
        if (modules.add(module)) {
            module.holdAgain();
        }
    }

    /** Nothing runs yet, so there is nothing to wait for. */
    @Override
    public void watch(Supplier<String> operation) {}

    @Override
    public void upload(Buffer source, View target) {
        throw Capture.refusal("Copying from the host");
    }

    @Override
    public void download(View source, Buffer target) {
        throw Capture.refusal("Reading values");
    }

    @Override
    public Event mark() {
        throw Capture.refusal("An event");
    }

    @Override
    public Duration time(Runnable work) {
        throw Capture.refusal("Timing");
    }

    private boolean replayWithin(Iterator<Gate> lifetimes, @Nullable FaultFlag faults) {
        if (lifetimes.hasNext()) {
            AtomicBoolean done = new AtomicBoolean();
            lifetimes.next().runIfOpen(() -> done.set(replayWithin(lifetimes, faults)));
            return done.get();
        }
        return resources.gate.call(() -> {
            if (!resources.captures.contains(this)) {
                return false; // it has gone with its worker
            }
            home.enqueue(
                    read,
                    written,
                    () -> new Activity(Profile.Kind.GRAPH, "replay", 0, null),
                    stream().captured()::launch);
            if (faults != null) {
                home.copy(wordOf(requireNonNull(flag)), wordOf(faults));
            }
            return true;
        });
    }

    /** Returns the memory that others use too, and that a replay must therefore be ordered on. */
    private List<View> outside(boolean isWritten) {
        return stream().captured().touched().entrySet().stream()
                .filter(use -> use.getValue() == isWritten && !(use.getKey() instanceof Lent))
                .map(use -> new View(use.getKey(), DType.UINT8, Layout.of(0)))
                .toList();
    }

    private static View wordOf(FaultFlag flag) {
        return new View(flag, DType.INT64, Layout.of());
    }

    /** The one word of all the work. Each replay clears it, and copies it to a flag of its own. */
    private static final class Flag extends OrderedMemory implements FaultFlag {
        Flag(long address) {
            super(address, null);
        }

        @Override
        public Event written() {
            throw Capture.refusal("Waiting");
        }

        @Override
        public long take() {
            throw Capture.refusal("Reading values");
        }
    }

    private final class Lent extends OrderedMemory {
        private final long bytes;

        Lent(long address, long bytes) {
            super(address, null);
            this.bytes = bytes;
        }

        @Override
        public void free() {
            freed.computeIfAbsent(bytes, unused -> new ArrayDeque<>()).push(address());
        }
    }
}
