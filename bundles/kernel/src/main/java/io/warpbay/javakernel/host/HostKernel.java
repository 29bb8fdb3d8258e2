package io.warpbay.javakernel.host;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.View;
import io.warpbay.kernel.Grid;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A kernel's method on the CPU. Each worker takes one block at a time, and runs its threads in turn. */
public final class HostKernel {
    /** A launch that ends within this time does not heed an interrupt, as none on a GPU does. */
    private static final long UNINTERRUPTED_NANOS = 10_000_000;

    private final Supplier<HostMethod> code;
    private final boolean cooperates;
    private final Workers workers;
    private final @Nullable RaceDetector races;
    private volatile @Nullable HostMethod method;

    /**
     * Takes what gives an accessible method, which must be resumable if its threads cooperate, and tell the detector if
     * there is one.
     */
    public HostKernel(Supplier<HostMethod> code, boolean cooperates, Workers workers, @Nullable RaceDetector races) {
        this.races = races;
        this.code = code;
        this.cooperates = cooperates;
        this.workers = workers;
    }

    /**
     * Runs a grid on primitives and views. {@code faults} gets the first exception that ended a thread, and also one
     * that is thrown here because the launch was cut short.
     */
    public void run(Grid grid, Object[] arguments, List<View> written, Consumer<RuntimeException> faults) {
        if (races == null) {
            launch(grid, arguments, written, faults);
            return;
        }
        synchronized (races) {
            try {
                launch(grid, arguments, written, faults);
            } finally {
                races.endLaunch();
            }
        }
    }

    private void launch(Grid grid, Object[] arguments, List<View> written, Consumer<RuntimeException> faults) {
        HostMethod known = method;
        known = known == null ? code.get() : known;
        method = known;
        HostArrays arrays = new HostArrays();
        Object[] values = new Object[1 + arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            values[1 + i] = arguments[i] instanceof View view
                    ? arrays.of(view)
                    : known.adapter().apply(arguments[i]);
            if (races != null && written.contains(arguments[i])) {
                races.watch(values[1 + i], i + 1);
            }
        }
        Run run = new Run(known.method(), grid, faults);
        long blocks =
                (long) grid.blocks().x() * grid.blocks().y() * grid.blocks().z();
        Supplier<LongConsumer> runner = () -> {
            Object[] own = values.clone();
            return number -> run.block(own, new HostBlock(number, races));
        };
        try {
            if (races == null) {
                workers.forEach(blocks, runner);
            } else {
                LongStream.range(0, blocks).forEach(runner.get());
            }
        } catch (WarpbayException cutShort) {
            faults.accept(cutShort);
            throw cutShort;
        }
        arrays.writeBack(written);
    }

    private final class Run {
        final Method method;
        private final Grid grid;
        private final int threads;
        private final Consumer<RuntimeException> faults;
        private final long start = System.nanoTime();
        private final boolean wasStopped = workers.isClosed();

        Run(Method method, Grid grid, Consumer<RuntimeException> faults) {
            this.method = method;
            this.grid = grid;
            this.faults = faults;
            threads = grid.threads().x() * grid.threads().y() * grid.threads().z();
        }

        void block(Object[] arguments, HostBlock block) {
            checkNotStopped();
            if (races != null) {
                races.beginBlock(block.number);
            }
            if (!cooperates) {
                for (int thread = 0; thread < threads; thread++) {
                    call(arguments, new HostThread(grid, block, thread));
                }
                return;
            }
            List<HostThread> all = IntStream.range(0, threads)
                    .mapToObj(thread -> new HostThread(grid, block, thread))
                    .toList();
            Predicate<HostThread> due = thread -> true;
            do {
                for (int first = 0; first < threads; first += HostBlock.WARP) {
                    runToBarrier(arguments, all.subList(first, Math.min(threads, first + HostBlock.WARP)), due);
                }
                if (races != null) {
                    races.passBarrier();
                }
                due = HostThread::isWaiting;
            } while (all.stream().anyMatch(due));
        }

        private void runToBarrier(Object[] arguments, List<HostThread> warp, Predicate<HostThread> first) {
            boolean shuffles = true;
            for (Predicate<HostThread> due = first; shuffles; due = HostThread::waitsAtShuffle) {
                checkNotStopped();
                shuffles = false;
                for (HostThread thread : warp) {
                    if (due.test(thread)) {
                        call(arguments, thread);
                        shuffles |= thread.waitsAtShuffle();
                    }
                }
                if (shuffles) {
                    warp.forEach(thread -> thread.exchange(warp));
                }
            }
        }

        private void checkNotStopped() {
            if (Thread.currentThread().isInterrupted() && System.nanoTime() - start > UNINTERRUPTED_NANOS) {
                throw new WarpbayException("The launch was interrupted.", new InterruptedException());
            }
            if (workers.isClosed() && !wasStopped) {
                throw new WarpbayException("The launch was cut short, since Warpbay or its kernel bundle has stopped.");
            }
        }

        private void call(Object[] arguments, HostThread thread) {
            arguments[0] = thread;
            if (races != null) {
                races.switchTo(thread.number);
            }
            try {
                method.invoke(null, arguments);
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                if (e.getCause() instanceof WarpbayException race) {
                    throw race;
                }
                faults.accept((RuntimeException) requireNonNull(e.getCause()));
            } catch (IllegalAccessException e) {
                throw new LinkageError(method + " cannot be called", e);
            }
        }
    }
}
