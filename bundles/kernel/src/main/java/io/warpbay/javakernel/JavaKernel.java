package io.warpbay.javakernel;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.internal.array.Arguments;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.Activity;
import io.warpbay.internal.device.GridQueue;
import io.warpbay.internal.device.Grids;
import io.warpbay.internal.device.HostQueue;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.View;
import io.warpbay.javakernel.copy.Resumable;
import io.warpbay.javakernel.host.HostKernel;
import io.warpbay.javakernel.host.HostMethod;
import io.warpbay.javakernel.host.RaceDetector;
import io.warpbay.javakernel.translate.PrintSite;
import io.warpbay.javakernel.translate.Translation;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.kernel.KernelCode;
import io.warpbay.profile.Profile;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A static method as a kernel. */
final class JavaKernel implements Kernel {
    private static final int CPU_BLOCK = 256;
    private static final long MAX_THREADS = 1L << 31;

    private final Routine routine;
    private final Parameter[] parameters;

    /** For each array among the parameters, its place in a lease: first those that are only read. */
    private final int[] places;

    private final int reads;
    private final int arrayCount;
    private final List<PrintSite> printSites;
    private final HostKernel onHost;
    private final HostKernel checkingRaces;
    private final BooleanSupplier checksRaces;
    private final Function<Routine, KernelCode> code;

    JavaKernel(
            Method method,
            Translation translation,
            Workers workers,
            Function<Routine, KernelCode> code,
            BooleanSupplier checksRaces) {
        this.checksRaces = checksRaces;
        printSites = translation.printSites();
        this.routine = translation.routine();
        this.code = code;
        parameters = IntStream.range(1, method.getParameterCount())
                .mapToObj(i -> new Parameter(
                        method.getParameterTypes()[i], translation.written().contains(i)))
                .toArray(Parameter[]::new);
        List<Integer> arrays = IntStream.range(0, parameters.length)
                .filter(i -> parameters[i].isArray())
                .boxed()
                .sorted(Comparator.comparing(i -> parameters[i].written()))
                .toList();
        places = IntStream.range(0, parameters.length).map(arrays::indexOf).toArray();
        arrayCount = arrays.size();
        reads = (int) arrays.stream().filter(i -> !parameters[i].written()).count();
        onHost = new HostKernel(
                () -> translation.cooperates() ? Resumable.copyOf(method, null) : HostMethod.of(method),
                translation.cooperates(),
                workers,
                null);
        RaceDetector races = new RaceDetector();
        checkingRaces = new HostKernel(() -> Resumable.copyOf(method, races), translation.cooperates(), workers, races);
    }

    @Override
    public String name() {
        return routine.name();
    }

    @Override
    public void launch(Grid grid, Object... arguments) {
        new Launch(requireNonNull(grid), 0, arguments).run();
    }

    @Override
    public void launchOver(long threads, Object... arguments) {
        new Launch(null, threads, arguments).run();
    }

    @Override
    public KernelCode code() {
        return code.apply(routine);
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

    /** Two Java arrays are the same or apart, so these must be too. */
    private void checkOverlaps(Lease lease) {
        for (int i = 0; i < parameters.length; i++) {
            for (int other = 0; other < parameters.length && parameters[i].written(); other++) {
                if (other != i
                        && parameters[other].isArray()
                        && overlapInPart(viewOf(i, lease), viewOf(other, lease))) {
                    throw refusal("writes to argument " + (i + 1) + ", and argument " + (other + 1)
                            + " and it overlap in part. Pass one array and an offset");
                }
            }
        }
    }

    /** A recording may keep the work, which therefore refers to no array. */
    private void runOnHost(Grid grid, Object[] arguments, Lease lease, Consumer<RuntimeException> faults) {
        Grids.check(name(), grid, Grids.MAX_THREADS, () -> Grids.MAX_SHARED_BYTES);
        List<View> read = lease.read().subList(0, reads);
        List<View> written = lease.written();
        ((HostQueue) lease.queue())
                .submit(
                        () -> Activity.on(Profile.Kind.KERNEL, name(), read, written),
                        written,
                        () -> (checksRaces.getAsBoolean() ? checkingRaces : onHost)
                                .run(grid, arguments, written, faults));
    }

    private View viewOf(int parameter, Lease lease) {
        int place = places[parameter];
        return place < reads ? lease.read().get(place) : lease.written().get(place - reads);
    }

    private static boolean overlapInPart(View a, View b) {
        Layout one = a.layout();
        Layout other = b.layout();
        return a.memory() == b.memory()
                && (one.offset() != other.offset() || one.size() != other.size())
                && Math.max(one.offset(), other.offset())
                        < Math.min(one.offset() + one.size(), other.offset() + other.size());
    }

    private IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException("The kernel '" + name() + "' " + why);
    }

    /** One launch, on a given grid or else over a number of threads. */
    private final class Launch implements BiConsumer<Lease, Consumer<RuntimeException>> {
        private final @Nullable Grid given;
        private final long threads;
        private final Object[] arguments = new Object[parameters.length];
        private final NDArray[] arrays = new NDArray[arrayCount];

        Launch(@Nullable Grid given, long threads, Object[] passed) {
            this.given = given;
            this.threads = threads;
            if (passed.length != parameters.length) {
                throw refusal("takes " + parameters.length + " arguments, not " + passed.length + ": "
                        + Arrays.toString(parameters));
            }
            for (int i = 0; i < passed.length; i++) {
                Object argument = parameters[i].accept(passed[i]);
                if (argument == null) {
                    throw refusal("takes " + parameters[i] + " as argument " + (i + 1) + ", but was given "
                            + Arguments.describe(passed[i]));
                }
                arguments[i] = argument;
                if (parameters[i].isArray()) {
                    arrays[places[i]] = (NDArray) argument;
                }
            }
        }

        void run() {
            if (!printSites.isEmpty()) {
                BackendScope.of(arrays[0].scope()).refuseInRecording("A kernel that prints");
            }
            BackendArray.of(arrays[0]).runKernel(routine, arrays, reads, this);
        }

        @Override
        public void accept(Lease lease, Consumer<RuntimeException> faults) {
            GridQueue gpu = lease.queue() instanceof GridQueue queue ? queue : null;
            Grid grid =
                    given != null ? given : Grid.covering(threads, gpu != null ? gpu.blockSize(routine) : CPU_BLOCK);
            if (!hasThreads(grid)) {
                return;
            }
            checkOverlaps(lease);
            if (gpu != null && !printSites.isEmpty()) {
                new PrintedText(printSites).launch(routine, grid, lease, words(lease, gpu));
            } else if (gpu != null) {
                gpu.launch(routine, grid, lease, words(lease, gpu));
            } else {
                runOnHost(grid, argumentsWithViews(lease), lease, faults);
            }
        }

        private long[] words(Lease lease, GridQueue gpu) {
            long[] words = new long[routine.words()];
            words[0] = routine.firstSite();
            words[1] = routine.canFail() ? gpu.address(lease.read().get(reads)) : 0;
            int next = 2;
            for (int i = 0; i < arguments.length; i++) {
                if (parameters[i].isArray()) {
                    View view = viewOf(i, lease);
                    words[next++] = gpu.address(view);
                    words[next++] = view.layout().size();
                } else {
                    next = Parameter.addWords(arguments[i], words, next);
                }
            }
            return words;
        }

        private Object[] argumentsWithViews(Lease lease) {
            Arrays.setAll(arguments, i -> parameters[i].isArray() ? viewOf(i, lease) : arguments[i]);
            return arguments;
        }
    }
}
