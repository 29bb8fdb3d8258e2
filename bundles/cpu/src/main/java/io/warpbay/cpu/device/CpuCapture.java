package io.warpbay.cpu.device;

import io.warpbay.array.DType;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.Capture;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.HeapMemory;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A queue that keeps its work as a list of steps, with the scalars that they had and memory of their own. */
final class CpuCapture extends CpuQueue implements Capture {
    private final CpuQueue home;
    private final List<Runnable> steps = new ArrayList<>();
    private final Set<Memory> written = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Memory> owned = new ArrayList<>();

    /** What the work has freed. Its steps follow each other, so later ones may reuse that. */
    private final Map<Size, Deque<HeapMemory>> freed = new HashMap<>();

    private final CpuFlag flag = new CpuFlag();
    private long bytes;

    CpuCapture(CpuDevice device, CpuQueue home) {
        super(device);
        this.home = home;
    }

    @Override
    public WorkQueue queue() {
        return this;
    }

    @Override
    public Memory allocate(DType type, long elements) {
        Deque<HeapMemory> spare = freed.computeIfAbsent(new Size(type, elements), unused -> new ArrayDeque<>());
        if (spare.isEmpty()) {
            spare.push((HeapMemory) home.allocate(type, elements));
            owned.add(spare.getFirst());
            bytes += elements * type.bytes();
        }
        return new Lent(spare.pop(), spare);
    }

    @Override
    public FaultFlag flag() {
        return flag;
    }

    @Override
    public void clear(View view) {
        steps.add(() -> home.clear(view));
    }

    @Override
    public void submit(Supplier<Activity> activity, List<View> outputs, Runnable work) {
        outputs.forEach(view -> written.add(view.memory()));
        steps.add(() -> home.submit(activity, outputs, work));
    }

    @Override
    public void finish() {}

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public boolean writes(Memory memory) {
        return written.contains(memory);
    }

    @Override
    public boolean replay(@Nullable FaultFlag faults) {
        try {
            steps.forEach(Runnable::run);
        } finally {
            if (faults != null) {
                flag.moveTo((CpuFlag) faults);
            }
        }
        return true;
    }

    @Override
    public void close() {
        steps.clear();
        owned.forEach(Memory::free);
    }

    private record Size(DType type, long elements) {}

    private static final class Lent implements HeapMemory {
        private final HeapMemory memory;
        private final Deque<HeapMemory> spare;

        Lent(HeapMemory memory, Deque<HeapMemory> spare) {
            this.memory = memory;
            this.spare = spare;
        }

        @Override
        public Buffer elements(DType type) {
            return memory.elements(type);
        }

        @Override
        public void free() {
            spare.push(memory);
        }
    }
}
