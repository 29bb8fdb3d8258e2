package io.warpbay.cuda.launch;

import static java.util.Objects.requireNonNull;

import io.warpbay.cuda.log.DriverLog;
import io.warpbay.device.CudaException;
import io.warpbay.internal.cuda.Gate;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Notices when a GPU fails for good. After such an error its context is lost to the whole process. */
public final class Health implements Gate.Guard {
    /** Uncorrectable memory and link errors, and those that {@code cuda.h} says leave the context unusable. */
    private static final Set<Integer> STICKY =
            Set.of(214, 220, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911);

    private final String device;
    private final DriverLog log;
    private final Consumer<String> onFailure;
    private final AtomicReference<@Nullable CudaException> cause = new AtomicReference<>();
    private volatile Runnable probe = () -> {};

    public Health(String device, DriverLog log, Consumer<String> onFailure) {
        this.log = log;
        this.device = device;
        this.onFailure = onFailure;
    }

    /** Sets a call of the driver that a failed GPU refuses, since a library reports such a failure in its own terms. */
    public void probeWith(Runnable call) {
        probe = call;
    }

    public boolean hasFailed() {
        return cause.get() != null;
    }

    @Override
    public void check() {
        CudaException original = cause.get();
        if (original != null) {
            throw repeat(original);
        }
    }

    @Override
    public CudaException inspect(CudaException bare) {
        CudaException failure = located(bare);
        CudaException sticky = stickyCause(failure);
        if (sticky == null) {
            return failure;
        }
        if (cause.compareAndSet(null, sticky)) {
            onFailure.accept(String.valueOf(repeat(sticky).getMessage()));
        }
        return repeat(requireNonNull(cause.get()));
    }

    /** Adds the device, and the driver's own words. */
    public CudaException located(CudaException failure) {
        if (failure.device().isPresent()) {
            return failure;
        }
        CudaException full = new CudaException(
                failure.call(), failure.code(), failure.codeName(), failure.description(), device, log.of(failure));
        full.setStackTrace(failure.getStackTrace());
        return full;
    }

    /** Returns the error that has ended the context, if a failure comes from one. */
    @Nullable
    CudaException stickyCause(CudaException failure) {
        if (STICKY.contains(failure.code())) {
            return failure;
        }
        try {
            probe.run();
            return null;
        } catch (CudaException e) {
            return STICKY.contains(e.code()) ? located(e) : null;
        }
    }

    private CudaException repeat(CudaException original) {
        CudaException again = new CudaException(
                original.call(),
                original.code(),
                original.codeName(),
                "the device " + device
                        + " has failed, and only a restart of the process brings it back; the setting warpbay.debug.synchronous finds the operation at fault, and compute-sanitizer its line.",
                device,
                original.driverLog());
        again.initCause(original);
        return again;
    }
}
