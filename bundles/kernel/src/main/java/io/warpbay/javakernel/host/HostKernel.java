package io.warpbay.javakernel.host;

import io.warpbay.internal.backend.Lease;
import io.warpbay.internal.backend.View;
import io.warpbay.internal.backend.Workers;
import io.warpbay.internal.host.Daemons;
import io.warpbay.kernel.Grid;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A kernel's method on the CPU. Threads that wait for each other are real ones, and take one block at a time. */
public final class HostKernel {
    private static final int MAX_THREADS = 1024;

    private final Method method;
    private final boolean cooperates;
    private final Workers workers;

    /** Takes a method that is accessible. */
    public HostKernel(Method method, boolean cooperates, Workers workers) {
        this.method = method;
        this.cooperates = cooperates;
        this.workers = workers;
    }

    /** Runs a grid on primitives and on views of the lease, and returns the first exception that ended a thread. */
    public Optional<RuntimeException> run(Grid grid, Object[] arguments, Lease lease) {
        Grid.Dim3 block = grid.threads();
        if ((double) block.x() * block.y() * block.z() > MAX_THREADS) {
            throw new IllegalArgumentException(
                    "A kernel can have " + MAX_THREADS + " threads in a block, but was given " + grid);
        }
        HostArrays arrays = new HostArrays(lease);
        Object[] values = new Object[1 + arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            values[1 + i] = arguments[i] instanceof View view ? arrays.of(view) : arguments[i];
        }
        Run run = new Run(grid, values);
        if (cooperates) {
            run.together();
        } else {
            run.apart();
        }
        arrays.writeBack();
        if (run.failure.get() instanceof Error error) {
            throw error;
        }
        return Optional.ofNullable((RuntimeException) run.failure.get());
    }

    private final class Run {
        private final Grid grid;
        private final Object[] values;
        private final long blocks;
        private final int threads;
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private volatile HostBlock current = new HostBlock(-1, 0);

        Run(Grid grid, Object[] values) {
            this.grid = grid;
            this.values = values;
            blocks = Math.multiplyExact(
                    (long) grid.blocks().x() * grid.blocks().y(), grid.blocks().z());
            threads = grid.threads().x() * grid.threads().y() * grid.threads().z();
        }

        void apart() {
            workers.forEach(blocks, () -> {
                Object[] own = values.clone();
                return number -> {
                    HostBlock block = new HostBlock(number, 0);
                    for (int thread = 0; thread < threads; thread++) {
                        call(own, block, thread);
                    }
                };
            });
        }

        void together() {
            Phaser rounds = new Phaser(threads) {
                @Override
                protected boolean onAdvance(int phase, int parties) {
                    current = new HostBlock(current.number + 1, threads);
                    return current.number == blocks;
                }
            };
            try {
                for (int thread = 1; thread < threads; thread++) {
                    int number = thread;
                    Daemons.newThread("warpbay-kernel-thread-" + number, () -> takeBlocks(rounds, number))
                            .start();
                }
                takeBlocks(rounds, 0);
            } finally {
                // If not all could start, none has begun a block.
                rounds.forceTermination();
            }
        }

        private void takeBlocks(Phaser rounds, int thread) {
            Object[] own = values.clone();
            // The thread that ends the last round is not told so by its phase.
            while (rounds.arriveAndAwaitAdvance() >= 0 && !rounds.isTerminated()) {
                HostBlock block = current;
                call(own, block, thread);
                block.leave(thread);
            }
        }

        private void call(Object[] own, HostBlock block, int thread) {
            own[0] = new HostThread(grid, block, thread);
            try {
                method.invoke(null, own);
            } catch (InvocationTargetException e) {
                failure.compareAndSet(null, e.getCause());
            } catch (IllegalAccessException | LinkageError e) {
                failure.compareAndSet(null, new LinkageError(method + " cannot be called", e));
            }
        }
    }
}
