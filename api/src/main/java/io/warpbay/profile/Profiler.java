package io.warpbay.profile;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that measures the work of all threads and tenants on all devices. It needs no permission. Each piece of
 * work also becomes the JFR event {@code io.warpbay.Activity} and, where the toolkit has NVTX's library, an NVTX range.
 */
@ProviderType
public interface Profiler {
    /** Runs {@code work}, waits for what was enqueued meanwhile, and returns the measurements. */
    default Profile profile(Runnable work) {
        try (Measurement measurement = start()) {
            work.run();
            return measurement.finish();
        }
    }

    /** Starts to measure, for work that is no single block. Measurements may overlap. */
    Measurement start();

    /** A measurement under way. */
    @ProviderType
    interface Measurement extends AutoCloseable {
        /** Ends it unless it has ended, waits for what was enqueued until then, and returns the measurements. */
        Profile finish();

        /** As {@link #finish()}. */
        @Override
        default void close() {
            finish();
        }
    }
}
