package io.warpbay.cuda.launch;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.DType;
import io.warpbay.cuda.compile.Compilable;
import io.warpbay.cuda.compile.LoadedKernels;
import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.driver.Cubin;
import io.warpbay.cuda.emit.CorrelationPlan;
import io.warpbay.cuda.emit.KernelSpec;
import io.warpbay.cuda.emit.Launch;
import io.warpbay.cuda.emit.Maps;
import io.warpbay.cuda.emit.Plan;
import io.warpbay.cuda.emit.ReductionPlan;
import io.warpbay.cuda.emit.ScanPlan;
import io.warpbay.cuda.emit.SortPlan;
import io.warpbay.cuda.memory.ForeignMemory;
import io.warpbay.cuda.stream.GpuStream;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.cuda.stream.StreamPosition;
import io.warpbay.device.CudaException;
import io.warpbay.device.Event;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.cuda.GpuQueue;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.Capture;
import io.warpbay.internal.device.FilterQueue;
import io.warpbay.internal.device.GridQueue;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.device.Sharing;
import io.warpbay.internal.log.Diagnostics;
import io.warpbay.internal.log.LogSource;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.HostMemory;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.memory.Workspace;
import io.warpbay.internal.program.Factoring;
import io.warpbay.internal.program.Program;
import io.warpbay.internal.program.Sorting;
import io.warpbay.kernel.Grid;
import io.warpbay.profile.Profile;
import java.nio.Buffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The array operations on one stream of a GPU. */
public class StreamQueue implements GpuQueue, FilterQueue, GridQueue, Sharing {
    private final GpuResources resources;
    private final GpuStream stream;

    public StreamQueue(GpuResources resources, GpuStream stream) {
        this.resources = resources;
        this.stream = stream;
    }

    public GpuResources resources() {
        return resources;
    }

    public GpuStream stream() {
        return stream;
    }

    @Override
    public Memory allocate(DType type, long elements) {
        return resources.pool.allocate(elements * type.bytes(), stream);
    }

    @Override
    public HostMemory allocateHost(int bytes) {
        return resources.gate.call(() -> resources.hostBuffers.allocate(bytes));
    }

    @Override
    public boolean canLose(Memory memory) {
        return memory instanceof OrderedMemory ordered && !ordered.isLasting();
    }

    @Override
    public Memory frozenCopy(View values) {
        return resources.pool.frozenCopy(values, stream);
    }

    @Override
    public FaultFlag flag() {
        return resources.flags.next();
    }

    @Override
    public void clear(View view) {
        resources.gate.run(() -> stream.enqueue(
                List.of(),
                List.of(view),
                () -> Activity.on(Profile.Kind.COPY, "zeros", List.of(), List.of(view)),
                handle -> resources.context.clear(
                        address(view), view.layout().size() * view.type().bytes(), handle)));
    }

    @Override
    public void prepare(List<Program> programs) {
        List<KernelSpec> missing = programs.stream()
                .filter(program -> !isPlainCopy(program))
                .flatMap(program -> KernelSpec.of(program).stream())
                .distinct()
                .filter(kernel -> !resources.kernels.has(kernel))
                .toList();
        if (missing.size() > 1) {
            Cubin[] cubins = new Cubin[missing.size()];
            resources.compilers.forEach(
                    cubins.length,
                    () -> i -> cubins[(int) i] = GeneratedLaunch.codeOf(resources, missing.get((int) i))
                            .cubin());
            // On this thread, since loading takes turns with a capture that it may have open.
            IntStream.range(0, cubins.length)
                    .forEach(i -> resources.gate.run(() -> resources
                            .pool
                            .retrying(() -> resources.kernels.acquire(missing.get(i), () -> cubins[i]))
                            .close()));
        }
    }

    @Override
    public void map(Program program) {
        View output = program.outputs().get(0);
        if (!isPlainCopy(program)) {
            launch(Maps.of(program), program, program.outputs());
        } else if (address(program.inputs().get(0)) != address(output)) {
            resources.gate.run(() -> stream.copy(program.inputs().get(0), output));
            watch(() -> "a copy");
        }
    }

    @Override
    public void reduce(Program program, Workspace workspace) {
        run(new ReductionPlan(program), program, program.outputs(), workspace);
    }

    @Override
    public void scan(Reduction reduction, Program program, View output, Workspace workspace) {
        run(new ScanPlan(reduction, program, output), program, List.of(output), workspace);
    }

    @Override
    public void sort(Sorting sorting, View rows, View output, Workspace workspace) {
        run(new SortPlan(sorting, rows, output), Program.reading(rows), List.of(output), workspace);
    }

    @Override
    public void scatter(Program program) {
        launch(
                Launch.ofScatter(program),
                program,
                requireNonNull(program.indexed()).written());
    }

    @Override
    public void matmul(View a, View b, View output) {
        new GeneratedLaunch(this, Launch.ofMatmul(a, b, output), List.of(a, b), List.of(output), "").run();
    }

    @Override
    public void correlate(View images, View filter, Border border, View output) {
        Launch launch = CorrelationPlan.of(images, filter, border, output);
        new GeneratedLaunch(this, launch, List.of(images, filter), List.of(output), "").run();
    }

    @Override
    public void factor(Factoring what, List<View> arrays) {
        new GeneratedLaunch(this, Launch.ofStack(what, arrays), List.of(), arrays, "").run();
    }

    @Override
    public void upload(Buffer source, View target) {
        resources.staging.upload(stream, source, target);
    }

    @Override
    public void download(View source, Buffer target) {
        resources.staging.download(stream, source, target);
    }

    @Override
    public Event mark() {
        return resources.gate.call(() -> new StreamEvent(resources, stream.markEnd(), resources.streams.generation()));
    }

    @Override
    public Duration time(Runnable work) {
        try (Stopwatch stopwatch = resources.gate.call(() -> new Stopwatch(resources, stream))) {
            stopwatch.stamp();
            work.run();
            stopwatch.stamp();
            return stopwatch.read();
        }
    }

    @Override
    public Capture beginCapture() {
        return resources.gate.call(() -> {
            if (!resources.context.supportsGraphs()) {
                throw new WarpbayException(
                        "Recording needs a driver and a toolkit of CUDA 11.4 or newer. Call the work directly.");
            }
            return new CaptureQueue(resources, stream);
        });
    }

    @Override
    public int blockSize(Routine kernel) {
        return blockSize(kernel, () -> codeOf(kernel).cubin());
    }

    @Override
    public void launch(Routine kernel, Grid grid, Lease arrays, long[] words) {
        new UserLaunch(this, kernel, kernel.name(), grid, words, arrays) {
            @Override
            protected Cubin cubin() {
                return code().cubin();
            }

            @Override
            protected boolean isTranslated() {
                return true;
            }

            @Override
            protected Compilable code() {
                return codeOf(kernel);
            }
        }.run();
    }

    public int blockSize(Object key, Supplier<Cubin> cubin) {
        int known = resources.kernels.knownBlockSize(key);
        if (known > 0) {
            return known;
        }
        return resources.gate.call(() -> resources.pool.retrying(() -> {
            try (LoadedKernels.Loaded module = resources.kernels.acquire(key, cubin)) {
                return module.blockSize(own -> BlockSizes.best(resources.context, own));
            }
        }));
    }

    /** Hears of each module that this queue's work needs. */
    void launched(LoadedKernels.Loaded module) {}

    @Override
    public void release() {
        resources.streams.giveBack(stream);
    }

    @Override
    public long address(View view) {
        return OrderedMemory.addressOf(view);
    }

    @Override
    public void submit(String library, List<View> read, List<View> written, LongConsumer call) {
        resources.gate.run(() -> stream.enqueue(
                read, written, () -> Activity.on(Profile.Kind.LIBRARY, library, read, written), handle -> {
                    resources.context.makeCurrent();
                    call.accept(handle);
                }));
    }

    @Override
    public <T> T inContext(Supplier<T> call) {
        return resources.gate.call(() -> {
            resources.context.makeCurrent();
            return call.get();
        });
    }

    @Override
    public <T> T exclusively(boolean waits, Supplier<T> call) {
        return resources.gate.call(() -> resources.exclusive.outsideCaptures(waits, () -> {
            resources.context.makeCurrent();
            return call.get();
        }));
    }

    @Override
    public <T> T onDeepStack(Supplier<T> call) {
        return resources.deepStack.call(() -> {
            resources.context.makeCurrent();
            return call.get();
        });
    }

    @Override
    public void watch(Supplier<String> operation) {
        Diagnostics diagnostics = resources.bindings.diagnostics();
        if (!diagnostics.isWatching()) {
            return;
        }
        diagnostics.report(
                LogSource.CORE, System.Logger.Level.DEBUG, "Enqueued " + operation.get() + " on " + resources.gpu.id());
        if (diagnostics.isSynchronous()) {
            resources.gate.run(() -> {
                try {
                    stream.markEnd().await();
                } catch (CudaException e) {
                    throw new CudaException(operation.get(), e.code(), e.codeName(), e.description());
                }
            });
        }
    }

    @Override
    public void checkSharable() {
        if (resources.inWorker != null) {
            throw new UnsupportedOperationException(
                    "With warpbay.isolation=process the GPU's addresses are valid only in the worker"
                            + " process, so no other code can use them. Copy the values, or remove the setting.");
        }
    }

    @Override
    public long streamHandle() {
        return stream.handle();
    }

    @Override
    public long touch(View view) {
        resources.gate.run(() -> stream.enqueue(List.of(), List.of(view), handle -> {}));
        return address(view);
    }

    @Override
    public Memory adopt(long address, long otherStream) {
        Context context = resources.context;
        StreamPosition ready = resources.gate.call(() -> stream.enqueue(List.of(), List.of(), handle -> {
            long event = context.createEvent(false);
            try {
                context.record(event, otherStream);
                context.waitInStream(handle, event);
            } finally {
                context.destroyEvent(event);
            }
        }));
        return new ForeignMemory(address, ready, resources.gate);
    }

    private static boolean isPlainCopy(Program program) {
        return program.steps().isCopy()
                && program.inputs().get(0).layout().isContiguous()
                && program.outputs().get(0).layout().isContiguous();
    }

    private Compilable codeOf(Routine kernel) {
        return Compilable.of(resources.bindings, kernel, resources.gpu.capability());
    }

    private void run(Plan plan, Program program, List<View> outputs, Workspace workspace) {
        long bytes = plan.scratchBytes();
        try (Workspace.Piece piece = bytes == 0 ? null : workspace.take(bytes, () -> allocate(DType.UINT8, bytes))) {
            View scratch = new View(
                    piece == null ? Memory.EMPTY : piece.memory(), DType.UINT8, Layout.of(plan.clearedBytes()));
            if (plan.clearedBytes() > 0) {
                clear(scratch);
            }
            List<View> written = new ArrayList<>(outputs);
            written.add(scratch);
            for (Launch launch : plan.launches(address(scratch))) {
                launch(launch, program, written);
            }
        }
    }

    private void launch(Launch launch, Program program, List<View> written) {
        new GeneratedLaunch(this, launch, program.inputs(), written, program.reason()).run();
    }
}
