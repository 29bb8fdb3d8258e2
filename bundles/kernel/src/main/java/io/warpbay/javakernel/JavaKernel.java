package io.warpbay.javakernel;

import io.warpbay.array.NDArray;
import io.warpbay.internal.backend.Activity;
import io.warpbay.internal.backend.Arguments;
import io.warpbay.internal.backend.BackendArray;
import io.warpbay.internal.backend.ComputeDevice;
import io.warpbay.internal.backend.GridQueue;
import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.Routine;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.WorkQueue;
import io.warpbay.internal.backend.Workers;
import io.warpbay.javakernel.host.HostKernel;
import io.warpbay.javakernel.translate.Translation;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.kernel.KernelCode;
import io.warpbay.profile.Profile;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A static method as a kernel. */
final class JavaKernel implements Kernel {
    private static final int CPU_BLOCK = 256;
    private static final long MAX_THREADS = 1L << 31;

    private final Routine routine;
    private final Parameter[] parameters;
    private final HostKernel onHost;
    private final Function<Routine, KernelCode> code;

    JavaKernel(Method method, Translation translation, Workers workers, Function<Routine, KernelCode> code) {
        this.routine = translation.routine();
        this.code = code;
        parameters = IntStream.range(1, method.getParameterCount())
                .mapToObj(i -> new Parameter(
                        method.getParameterTypes()[i], translation.written().contains(i)))
                .toArray(Parameter[]::new);
        onHost = new HostKernel(method, translation.cooperates(), workers);
    }

    @Override
    public String name() {
        return routine.name();
    }

    @Override
    public void launch(Grid grid, Object... arguments) {
        launch(queue -> grid, arguments);
    }

    @Override
    public void launchOver(long threads, Object... arguments) {
        launch(
                queue -> Grid.covering(threads, queue instanceof GridQueue gpu ? gpu.blockSize(routine) : CPU_BLOCK),
                arguments);
    }

    @Override
    public KernelCode code() {
        return code.apply(routine);
    }

    private void launch(Function<WorkQueue, Grid> size, Object[] given) {
        Object[] arguments = accept(given);
        List<NDArray> read = new ArrayList<>(arguments.length);
        List<NDArray> written = new ArrayList<>(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof NDArray array) {
                (parameters[i].written() ? written : read).add(array);
            }
        }
        BackendArray any = BackendArray.of((read.isEmpty() ? written : read).get(0));
        any.runKernel(routine, read, written, (lease, faults) -> {
            Grid grid = size.apply(lease.queue());
            if (!hasThreads(grid)) {
                return;
            }
            putViews(arguments, lease);
            if (lease.queue() instanceof GridQueue gpu) {
                gpu.launch(routine, grid, lease, wordsOf(arguments, lease, gpu));
            } else {
                ComputeDevice cpu = (ComputeDevice) any.device();
                Activity.Observer.run(
                        cpu.observer(),
                        () -> Activity.on(Profile.Kind.KERNEL, name(), lease.read(), lease.written()),
                        cpu.id(),
                        () -> onHost.run(grid, arguments, lease)
                                .map(routine::explain)
                                .ifPresent(faults));
            }
        });
    }

    private Object[] accept(Object[] given) {
        if (given.length != parameters.length) {
            throw refusal("takes " + parameters.length + " arguments, not " + given.length + ": "
                    + Arrays.toString(parameters));
        }
        Object[] arguments = new Object[given.length];
        for (int i = 0; i < given.length; i++) {
            Object argument = parameters[i].accept(given[i]);
            if (argument == null) {
                throw refusal("takes " + parameters[i] + " as argument " + (i + 1) + ", but was given "
                        + Arguments.describe(given[i]));
            }
            arguments[i] = argument;
        }
        return arguments;
    }

    private boolean hasThreads(Grid grid) {
        Grid.Dim3 blocks = grid.blocks();
        Grid.Dim3 threads = grid.threads();
        if ((long) blocks.x() * threads.x() > MAX_THREADS
                || (long) blocks.y() * threads.y() > MAX_THREADS
                || (long) blocks.z() * threads.z() > MAX_THREADS) {
            throw refusal("counts its threads in an int, so it can have 2^31 along an axis, but was given " + grid);
        }
        return blocks.x() > 0 && blocks.y() > 0 && blocks.z() > 0;
    }

    /** Replaces the arrays by their views. Two Java arrays are the same or apart, so these must be too. */
    private void putViews(Object[] arguments, Lease lease) {
        int read = 0;
        int written = 0;
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof NDArray) {
                View view = parameters[i].written()
                        ? lease.written().get(written++)
                        : lease.read().get(read++);
                for (int other = 0; other < i; other++) {
                    if (arguments[other] instanceof View earlier
                            && (parameters[i].written() || parameters[other].written())
                            && overlapInPart(view, earlier)) {
                        throw refusal("writes to argument " + (other + 1) + " or " + (i + 1)
                                + ", which overlap in part. Pass one array and an offset");
                    }
                }
                arguments[i] = view;
            }
        }
    }

    private static boolean overlapInPart(View a, View b) {
        Layout one = a.layout();
        Layout other = b.layout();
        return a.memory() == b.memory()
                && (one.offset() != other.offset() || one.size() != other.size())
                && Math.max(one.offset(), other.offset())
                        < Math.min(one.offset() + one.size(), other.offset() + other.size());
    }

    private long[] wordsOf(Object[] arguments, Lease lease, GridQueue gpu) {
        long[] words = new long[routine.words()];
        words[0] = routine.firstSite();
        words[1] = routine.canFail() ? gpu.address(lease.read().get(lease.read().size() - 1)) : 0;
        int next = 2;
        for (Object argument : arguments) {
            if (argument instanceof View view) {
                words[next++] = gpu.address(view);
                words[next++] = view.layout().size();
            } else {
                words[next++] = Parameter.wordOf(argument);
            }
        }
        return words;
    }

    private IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException("The kernel '" + name() + "' " + why);
    }
}
