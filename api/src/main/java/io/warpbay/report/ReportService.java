package io.warpbay.report;

import io.warpbay.WarpbayException;
import org.osgi.annotation.versioning.ProviderType;

/** The service that explains Warpbay's decisions. It is registered on every machine, whatever else works. */
@ProviderType
public interface ReportService {
    /**
     * Waits until the choice of toolkit is made and its services are registered, then describes the outcome. It does
     * not wait for a swap.
     *
     * @throws WarpbayException if a setting has a bad value
     */
    Report report();

    /** Lists the framework and the bundles, and tries the folder for the caches. */
    Installation installation();

    /**
     * Tells how often something has happened, without waiting.
     *
     * @since 1.1
     */
    long count(Count what);
}
