package io.warpbay.internal.worker;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.NativeProcess;
import io.warpbay.report.Report;
import io.warpbay.report.Report.Worker.State;
import io.warpbay.toolkit.ToolkitService;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one worker running, and takes its users from each to the next.
 *
 * <pre>
 *            a fault, or a change          suspend
 * RESTARTING ◀──────────────────── RUNNING ───────▶ SUSPENDED
 *            ────────────────────▶         ◀───────
 *                 a successor               resume
 * </pre>
 *
 * <p>Its locks, outermost first: one for the thread that changes the worker, one that calls share, the users' pauses,
 * and its monitor, which guards the state.
 */
public final class Supervisor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    /** How long a call waits for a successor. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A worker that has lived so long has not failed to start, even if it had nothing to do. */
    private static final Duration SETTLED = Duration.ofSeconds(60);

    /** A spare starts only when the calls that have waited for a new worker are done. */
    private static final long SPARE_MILLIS = 400;

    private final Supplier<Duration> limit;
    private final List<WorkerUser> users = new CopyOnWriteArrayList<>();
    private final ReentrantLock changing = new ReentrantLock();
    private final ReadWriteLock calls = new ReentrantReadWriteLock();
    private final Restarts restarts = new Restarts();
    private final ScheduledThreadPoolExecutor tasks =
            new ScheduledThreadPoolExecutor(2, task -> Daemons.newThread("warpbay-supervisor", task));

    private volatile State state = State.RESTARTING;
    private volatile @Nullable WorkerProcess current;
    private volatile @Nullable Successors successors;
    private volatile Supplier<Consumer<NativeProcess>> preloading = () -> process -> {};
    private volatile long runningSince;
    private volatile long nextStart;
    private volatile boolean closed;

    /** Takes what gives the time after which a call or a kernel counts as hung. */
    public Supervisor(Supplier<Duration> limit) {
        this.limit = limit;
        tasks.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Returns the time after which a call or a kernel counts as hung. */
    public Duration limit() {
        return limit.get();
    }

    /** Starts a worker that is not in use yet, and has no driver. */
    public WorkerProcess launch(NativeLoader local) {
        if (!local.system().has("memfd_create")) {
            throw new WarpbayException("The setting warpbay.isolation=process needs glibc 2.27 or newer. Remove it.");
        }
        return new WorkerProcess(local, limit, this::ended);
    }

    /**
     * Puts a worker to use that has started a driver: the first, or in place of one that runs or is suspended. If that
     * fails, the worker is ended and all is as it was.
     *
     * @param driver starts the same driver in another worker
     * @param check throws if the worker is no good, before any other call meets it
     */
    public void adopt(
            NativeLoader local,
            WorkerProcess worker,
            Function<NativeProcess, DriverStatus> driver,
            DriverStatus status,
            Runnable check) {
        changing.lock();
        try {
            Successors before = successors;
            if (before == null) {
                current = worker;
            } else {
                before.checkGpus(status);
                moveTo(worker, check);
                before.dropSpare();
            }
            successors = new Successors(() -> launch(local), driver, status);
            if (before == null) {
                run(worker);
                tasks.prestartAllCoreThreads();
                later(SPARE_MILLIS, this::keepSpare);
            }
        } catch (RuntimeException e) {
            worker.stop();
            throw e;
        } finally {
            changing.unlock();
        }
    }

    /** Takes all to a fresh worker and runs a change before any other call meets it. If that fails, a third goes on. */
    public void replace(Runnable change) {
        changing.lock();
        try {
            checkRunning();
            moveTo(requireNonNull(successors).take(), change);
        } finally {
            changing.unlock();
        }
    }

    /** Implements {@link ToolkitService#suspend}. */
    public void suspend() {
        changing.lock();
        try {
            if (state != State.SUSPENDED) {
                checkRunning();
                HostMemoryLimit.check(
                        users.stream().mapToLong(WorkerUser::bytesToSave).sum());
                saveAndStop();
                requireNonNull(successors).dropSpareAndWait();
                LOG.info("The GPUs are suspended, with their arrays in host memory");
            }
        } finally {
            changing.unlock();
        }
    }

    /** Tells whether an operator has let go of the GPUs. */
    public boolean isSuspended() {
        return state == State.SUSPENDED;
    }

    /** Adds a user, and returns what removes it. */
    public Runnable join(WorkerUser user) {
        users.add(user);
        return () -> users.remove(user);
    }

    /** Takes what gives the libraries for a spare to load. */
    public void preloadWith(Supplier<Consumer<NativeProcess>> libraries) {
        preloading = libraries;
    }

    /** Tells whether this thread may call the worker now. */
    public boolean isReady() {
        return state == State.RUNNING || changing.isHeldByCurrentThread();
    }

    /** Returns the worker in use, after a brief wait if there is none and this thread holds up no successor. */
    public WorkerProcess worker() {
        if (!isReady()) {
            if (!isWithinUser()) {
                awaitSuccessor();
            }
            checkRunning();
        }
        return requireNonNull(current);
    }

    /** Runs several calls of the worker with no planned change in between. */
    public <T> T uninterrupted(Supplier<T> work) {
        if (isWithinUser()) {
            return work.get();
        }
        calls.readLock().lock();
        try {
            return work.get();
        } finally {
            calls.readLock().unlock();
        }
    }

    /** Describes it. */
    public Report.Worker describe() {
        State now = state;
        return restarts.describe(
                now,
                now == State.RUNNING ? OptionalLong.of(requireNonNull(current).pid()) : OptionalLong.empty());
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        tasks.shutdown();
        Optional.ofNullable(current).ifPresent(WorkerProcess::stop);
        Optional.ofNullable(successors).ifPresent(Successors::dropSpareAndWait);
        Optional.ofNullable(current).ifPresent(WorkerProcess::awaitExit);
    }

    private void saveAndStop() {
        try (Pause pause = Pause.planned(calls.writeLock(), List.copyOf(users))) {
            try {
                users.forEach(WorkerUser::drain);
                users.forEach(WorkerUser::save);
                leave(State.SUSPENDED);
            } catch (RuntimeException e) {
                users.forEach(WorkerUser::discardSaved);
                throw e;
            }
            users.forEach(WorkerUser::letGo);
        }
    }

    private void moveTo(WorkerProcess next, Runnable check) {
        try (Pause pause = Pause.planned(calls.writeLock(), List.copyOf(users))) {
            boolean resumes = state == State.SUSPENDED;
            if (!resumes) {
                checkRunning();
                users.forEach(WorkerUser::drain);
                leave(State.RESTARTING);
            }
            try {
                attach(next);
                check.run();
            } catch (RuntimeException | LinkageError e) {
                next.stop();
                next.awaitExit();
                if (resumes) {
                    users.forEach(WorkerUser::letGo);
                } else {
                    restartAfter(Duration.ZERO);
                }
                throw e;
            }
            users.forEach(WorkerUser::discardSaved);
            run(next);
        } catch (RuntimeException e) {
            next.stop();
            throw e;
        }
    }

    /** Ends an idle worker. From here on a fault loses nothing, since no work of a program's is running. */
    private void leave(State next) {
        synchronized (this) {
            checkRunning();
            state = next;
            nextStart = System.nanoTime();
        }
        users.forEach(WorkerUser::leave);
        requireNonNull(current).stop();
        requireNonNull(current).awaitExit();
    }

    private void attach(WorkerProcess next) {
        users.forEach(WorkerUser::leave);
        current = next;
        if (closed) {
            throw new IllegalStateException("Warpbay has stopped");
        }
        users.forEach(user -> user.attach(next));
    }

    private void run(WorkerProcess worker) {
        worker.putToUse();
        synchronized (this) {
            runningSince = System.nanoTime();
            state = State.RUNNING;
            notifyAll();
        }
        if (worker.ending().isPresent()) {
            ended(worker);
        }
    }

    private void ended(WorkerProcess worker) {
        synchronized (this) {
            if (worker != current || state != State.RUNNING || closed) {
                return;
            }
            state = State.RESTARTING;
            nextStart = System.nanoTime();
        }
        Ending ending = worker.ending().orElseThrow();
        long busy = users.stream().filter(user -> user.lose(ending)).count();
        boolean wasOfUse = busy > 0 || System.nanoTime() - runningSince > SETTLED.toNanos();
        later(0, () -> {
            worker.awaitExit();
            restartAfter(restarts.add(ending.toString(), worker.crashLog(), wasOfUse));
        });
    }

    private void restartAfter(Duration delay) {
        nextStart = System.nanoTime() + delay.toNanos();
        later(delay.toMillis(), this::restart);
    }

    private void restart() {
        WorkerProcess next = null;
        changing.lock();
        try {
            // Until then its kernels could still write to the memory that the successor is given.
            if (!requireNonNull(current).awaitExit()) {
                throw new WarpbayException("The last one does not end, so the GPU may need a reset");
            }
            next = requireNonNull(successors).take();
            try (Pause pause = Pause.afterFault(List.copyOf(users))) {
                attach(next);
                run(next);
            }
            LOG.info("The GPU's worker process {} is running", next.pid());
        } catch (RuntimeException | LinkageError e) {
            Optional<WorkerProcess> failed = Optional.ofNullable(next);
            String cause =
                    failed.flatMap(WorkerProcess::ending).map(Ending::toString).orElse(String.valueOf(e.getMessage()));
            failed.ifPresent(WorkerProcess::stop);
            failed.ifPresent(WorkerProcess::awaitExit);
            if (!closed) {
                restartAfter(restarts.add(
                        "a successor failed to start (" + cause + ")", failed.flatMap(WorkerProcess::crashLog), false));
            }
        } finally {
            changing.unlock();
        }
    }

    private void keepSpare() {
        boolean isQuiet = state == State.RUNNING
                && System.nanoTime() - runningSince > TimeUnit.MILLISECONDS.toNanos(SPARE_MILLIS);
        boolean failed = isQuiet && !requireNonNull(successors).maintain(preloading.get());
        later(failed ? SETTLED.toMillis() : SPARE_MILLIS / 4, this::keepSpare);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // each task handles its own failures
    private void later(long millis, Runnable task) {
        try {
            tasks.schedule(task, millis, TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException e) {
            LOG.debug("Handled: Warpbay is stopping, so it needs no further worker", e);
        }
    }

    private boolean isWithinUser() {
        return users.stream().anyMatch(WorkerUser::isEntered);
    }

    private synchronized void awaitSuccessor() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (state == State.RESTARTING
                    && !closed
                    && nextStart - deadline < 0
                    && System.nanoTime() - deadline < 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("Interrupted while waiting for the GPU's worker process.", e);
        }
    }

    private void checkRunning() {
        State now = state;
        if (now == State.SUSPENDED) {
            throw new DeviceRestartException(
                    "An operator has suspended the GPUs. No array is lost, and a retry can succeed once they are resumed.",
                    null);
        }
        if (now == State.RESTARTING) {
            throw requireNonNull(current)
                    .ending()
                    .orElse(new Ending("it is being replaced", null))
                    .inFlight();
        }
    }
}
