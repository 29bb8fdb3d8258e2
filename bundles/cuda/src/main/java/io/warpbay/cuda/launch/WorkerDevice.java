package io.warpbay.cuda.launch;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.memory.Arena;
import io.warpbay.device.CudaException;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.remote.RemoteObject;
import io.warpbay.internal.worker.Ending;
import io.warpbay.internal.worker.Supervisor;
import io.warpbay.internal.worker.WorkerProcess;
import io.warpbay.internal.worker.WorkerUser;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a GPU from each worker to the next, and ends the worker when the GPU has failed or hangs. */
public final class WorkerDevice implements WorkerUser, Gate.Guard {
    private static final long LOOK_MILLIS = 100;

    private final Supervisor supervisor;
    private final Health health;
    private final Gate gate;
    /** Null until the GPU is first used. */
    private volatile @Nullable GpuResources resources;

    /** Takes what the gate is to call the device. */
    public WorkerDevice(String subject, Supervisor supervisor, Health health) {
        this.supervisor = supervisor;
        this.health = health;
        gate = new Gate(subject, this);
    }

    /** Returns the device's gate. */
    public Gate gate() {
        return gate;
    }

    /** Begins to look after a GPU. The caller holds the gate. */
    @SuppressWarnings("FutureReturnValueIgnored") // closing the resources ends their watch
    public void started(GpuResources opened) {
        resources = opened;
        opened.watch.scheduleWithFixedDelay(() -> look(opened), LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public boolean isReady() {
        return supervisor.isReady();
    }

    @Override
    public void await() {
        supervisor.worker();
    }

    @Override
    public WarpbayException inspect(CudaException bare) {
        CudaException failure = health.located(bare);
        CudaException sticky = health.stickyCause(failure);
        return sticky == null
                ? failure
                : supervisor
                        .worker()
                        .fail(
                                String.valueOf(sticky.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElseThrow(),
                                sticky);
    }

    @Override
    public boolean isEntered() {
        return gate.isEntered();
    }

    @Override
    public boolean tryPause(long millis, boolean planned) {
        if (!gate.tryPause(millis)) {
            return false;
        }
        GpuResources now = resources;
        boolean waits = planned
                && now != null
                && !(now.stopwatches.isEmpty() && now.captures.stream().allMatch(CaptureQueue::isFinished));
        if (waits) {
            gate.proceed();
        }
        return !waits;
    }

    @Override
    public void proceed() {
        gate.proceed();
    }

    @Override
    public boolean lose(Ending ending) {
        GpuResources now = resources;
        return now != null && now.streams.lose(ending);
    }

    @Override
    public void drain() {
        ifStarted(now -> gate.run(now.streams::drain));
    }

    @Override
    public long bytesToSave() {
        GpuResources now = resources;
        return now == null ? 0 : arenaOf(now).bytesToSave();
    }

    @Override
    public void save() {
        ifStarted(now -> gate.run(() -> {
            now.pool.trim();
            arenaOf(now).save();
        }));
    }

    @Override
    public void letGo() {
        ifStarted(now -> arenaOf(now).letGo());
    }

    @Override
    public void discardSaved() {
        ifStarted(now -> arenaOf(now).discardSaved());
    }

    @Override
    public void leave() {
        ifStarted(now -> {
            now.attempt("reporting the traced work", () -> now.streams.traceWith(null));
            // One that is still open belongs to its thread, which is about to hear of the fault.
            now.captures.stream().filter(CaptureQueue::isFinished).forEach(CaptureQueue::destroy);
        });
    }

    @Override
    public void attach(WorkerProcess worker) {
        ifStarted(now -> {
            RemoteObject.redirect(now.context, now.bindings.driver().retain(now.gpu.ordinal()));
            if (now.streams.generation().isLost()) {
                now.flags.discard();
            }
            now.streams.renew();
            now.exclusive.renew();
            now.kernels.renew();
            arenaOf(now).attach();
            now.staging.trim();
            now.hostBuffers.trim();
            requireNonNull(now.inWorker).pages().attach();
            now.traceAnew();
        });
    }

    /** It also finds a fault that nobody waits for. */
    private void look(GpuResources now) {
        now.attempt(
                "looking at the streams",
                () -> gate.runIfOpen(() -> {
                    if (isReady()) {
                        gate.waitIfOpen(() -> {
                            Duration limit = supervisor.limit();
                            if (now.streams.stalledNanos() > limit.toNanos()) {
                                throw supervisor
                                        .worker()
                                        .fail(
                                                "work on " + now.gpu.id() + " did not end within " + limit.toSeconds()
                                                        + " s (warpbay.watchdog.seconds)",
                                                null);
                            }
                            arenaOf(now).releaseSurplus();
                        });
                    }
                }));
    }

    private void ifStarted(Consumer<GpuResources> step) {
        gate.runIfOpen(() -> Optional.ofNullable(resources).ifPresent(step));
    }

    private static Arena arenaOf(GpuResources resources) {
        return requireNonNull(resources.inWorker).arena();
    }
}
