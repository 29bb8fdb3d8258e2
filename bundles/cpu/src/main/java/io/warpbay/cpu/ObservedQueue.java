package io.warpbay.cpu;

import io.warpbay.device.Device;
import io.warpbay.internal.backend.Activity;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.ReducedAxes;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.backend.Sorting;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.Workers;
import io.warpbay.profile.Profile;
import java.nio.Buffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The CPU's queue, which times its work while somebody observes it. */
final class ObservedQueue extends CpuQueue {
    volatile Activity.@Nullable Observer observer;

    ObservedQueue(Device device, Workers workers, AtomicLong usedBytes) {
        super(device, workers, usedBytes);
    }

    @Override
    public void map(Program program, View output) {
        run(() -> kernel("map", program, output), () -> super.map(program, output));
    }

    @Override
    public void reduce(Reduction reduction, Program program, ReducedAxes axes, View output) {
        run(() -> kernel(reduction.name(), program, output), () -> super.reduce(reduction, program, axes, output));
    }

    @Override
    public void scan(Reduction reduction, Program program, View output) {
        run(() -> kernel("scan", program, output), () -> super.scan(reduction, program, output));
    }

    @Override
    public void sort(Sorting sorting, View rows, View output) {
        run(() -> kernel("sort", Program.reading(rows), output), () -> super.sort(sorting, rows, output));
    }

    @Override
    public void scatter(Program program) {
        run(() -> kernel("scatter", program), () -> super.scatter(program));
    }

    @Override
    public void matmul(View a, View b, View output) {
        run(
                () -> Activity.on(Profile.Kind.KERNEL, "matmul()", List.of(a, b), List.of(output)),
                () -> super.matmul(a, b, output));
    }

    @Override
    public void upload(Buffer source, View target) {
        run(
                () -> Activity.on(Profile.Kind.COPY, "to the device", List.of(), List.of(target)),
                () -> super.upload(source, target));
    }

    @Override
    public void download(View source, Buffer target) {
        run(
                () -> Activity.on(Profile.Kind.COPY, "to the host", List.of(source), List.of()),
                () -> super.download(source, target));
    }

    private void run(Supplier<Activity> activity, Runnable work) {
        Activity.Observer.run(observer, activity, CpuDevice.CPU, work);
    }

    private static Activity kernel(String use, Program program, View... written) {
        return Activity.on(
                Profile.Kind.KERNEL, Program.describe(use, program.steps()), program.inputs(), List.of(written));
    }
}
