package io.warpbay.cpu.device;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.cpu.linalg.TiledMatmul;
import io.warpbay.cpu.loops.CpuMemory;
import io.warpbay.cpu.loops.Values;
import io.warpbay.cpu.program.Evaluator;
import io.warpbay.cpu.program.RowScan;
import io.warpbay.cpu.program.TiledReduction;
import io.warpbay.cpu.reduce.RowSort;
import io.warpbay.device.Event;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.Capture;
import io.warpbay.internal.device.HostQueue;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Buffers;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.HostMemory;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.UsedBytes;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.memory.Workspace;
import io.warpbay.internal.program.Program;
import io.warpbay.internal.program.Sorting;
import io.warpbay.profile.Profile;
import java.nio.Buffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The array operations on the host's processors. */
class CpuQueue implements WorkQueue, HostQueue {
    static final Event DONE = new Event() {
        @Override
        public boolean isDone() {
            return true;
        }

        @Override
        public void await() {}

        @Override
        public boolean await(Duration timeout) {
            return true;
        }

        @Override
        public CompletionStage<Void> whenDone() {
            return CompletableFuture.allOf().minimalCompletionStage();
        }
    };

    private final CpuDevice device;
    private final Workers workers;
    private final UsedBytes usedBytes;

    CpuQueue(CpuDevice device) {
        this.device = device;
        this.workers = device.workers;
        this.usedBytes = device.usedBytes;
    }

    @Override
    public void submit(Supplier<Activity> activity, List<View> written, Runnable work) {
        Activity.Observer.run(device.observer, activity, CpuDevice.CPU, work);
    }

    @Override
    public FaultFlag flag() {
        return new CpuFlag();
    }

    @Override
    public Capture beginCapture() {
        return new CpuCapture(device, this);
    }

    @Override
    public void release() {}

    @Override
    public Memory allocate(DType type, long elements) {
        long bytes = elements * type.bytes();
        int most = Buffers.MAX_ELEMENTS / Parts.count(type);
        if (elements > most) {
            throw new OutOfDeviceMemoryException(
                    device.id(),
                    bytes,
                    device.memory(),
                    "Such an array on the CPU has at most " + most + " elements; split it.");
        }
        String advice = "Close arrays earlier, or raise the heap's limit with -Xmx.";
        // Where it is hopeless, not even trying keeps -XX:+ExitOnOutOfMemoryError from ending the host.
        if (bytes > device.totalBytes() - usedBytes.now.get()) {
            throw new OutOfDeviceMemoryException(device.id(), bytes, device.memory(), advice);
        }
        try {
            return new CpuMemory(
                    device.spare.take(type, (int) elements),
                    bytes,
                    usedBytes,
                    freed -> device.spare.give(type, (int) elements, freed));
        } catch (OutOfMemoryError e) {
            throw new OutOfDeviceMemoryException(device.id(), bytes, device.memory(), advice);
        }
    }

    @Override
    public HostMemory allocateHost(int bytes) {
        return new CpuMemory.Shared(Buffers.allocateDirect(device, bytes, 1), usedBytes);
    }

    @Override
    public void clear(View view) {
        Layout layout = view.layout();
        int each = (int) Math.min(Values.BLOCK, layout.size());
        Buffer zeros = Buffers.allocate(view.type(), each);
        Buffer target = CpuMemory.bufferOf(view);
        for (long done = 0; done < layout.size(); done += each) {
            Buffers.copy(view.type(), zeros, 0, target, layout.offset() + done, Math.min(each, layout.size() - done));
        }
    }

    @Override
    public void map(Program program) {
        run("map", program, program.outputs(), () -> evaluate(program));
    }

    @Override
    public void reduce(Program program, Workspace workspace) {
        run("reduce", program, program.outputs(), () -> new TiledReduction(program).run(workers));
    }

    @Override
    public void scan(Reduction reduction, Program program, View output, Workspace workspace) {
        run("scan", program, List.of(output), () -> RowScan.run(workers, reduction, program, output));
    }

    @Override
    public void sort(Sorting sorting, View rows, View output, Workspace workspace) {
        long length = rows.layout().length(rows.layout().rank() - 1);
        long bytes = RowSort.BYTES_PER_ELEMENT * Math.min(rows.layout().size(), length * workers.count());
        try (Workspace.Piece scratch = workspace.reserve(bytes)) {
            run("sort", Program.reading(rows), List.of(output), () -> RowSort.run(workers, sorting, rows, output));
        } catch (OutOfMemoryError e) {
            throw new OutOfDeviceMemoryException(
                    device.id(),
                    bytes,
                    device.memory(),
                    "Sorting needs that for a while; raise the heap's limit with -Xmx.");
        }
    }

    // On one thread, since any two values may go to the same place.
    @Override
    public void scatter(Program program) {
        Layout space = program.space();
        run("scatter", program, List.of(requireNonNull(program.indexed()).vector()), () -> {
            Evaluator evaluator = new Evaluator(
                    program,
                    new Iteration(space, IntStream.range(0, space.rank()).toArray(), program.inputs()));
            for (long start = 0; start < space.size(); start += Values.BLOCK) {
                evaluator.evaluate(start, (int) Math.min(Values.BLOCK, space.size() - start));
            }
        });
    }

    @Override
    public void matmul(View a, View b, View output) {
        submit(
                () -> Activity.on(Profile.Kind.KERNEL, "matmul()", List.of(a, b), List.of(output)),
                List.of(output),
                () -> {
                    if (!device.algebra()
                            .map(algebra -> algebra.multiply(workers, a, b, output))
                            .orElse(false)) {
                        TiledMatmul.run(workers, a, b, output);
                    }
                });
    }

    @Override
    public void upload(Buffer source, View target) {
        Layout layout = target.layout();
        submit(
                () -> Activity.on(Profile.Kind.COPY, "to the device", List.of(), List.of(target)),
                List.of(target),
                () -> Buffers.copy(
                        target.type(), source, 0, CpuMemory.bufferOf(target), layout.offset(), layout.size()));
    }

    @Override
    public void download(View source, Buffer target) {
        Layout layout = source.layout();
        submit(
                () -> Activity.on(Profile.Kind.COPY, "to the host", List.of(source), List.of()),
                List.of(),
                () -> Buffers.copy(
                        source.type(), CpuMemory.bufferOf(source), layout.offset(), target, 0, layout.size()));
    }

    @Override
    public Event mark() {
        return DONE;
    }

    @Override
    public Duration time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private void run(String use, Program program, List<View> written, Runnable work) {
        submit(
                () -> Activity.on(Profile.Kind.KERNEL, program.steps().describe(use), program.inputs(), written)
                        .because(program.reason()),
                written,
                work);
    }

    private void evaluate(Program program) {
        Iteration walk =
                new Iteration(program.space(), program.outputs().get(0).layout().axesInMemoryOrder(), program.views());
        workers.forEach(Workers.pieces(walk.size(), Values.GRAIN), () -> {
            Evaluator evaluator = new Evaluator(program, walk);
            return piece -> {
                long end = Math.min(walk.size(), (piece + 1) * Values.GRAIN);
                for (long start = piece * Values.GRAIN; start < end; start += Values.BLOCK) {
                    evaluator.evaluate(start, (int) Math.min(Values.BLOCK, end - start));
                }
            };
        });
    }
}
