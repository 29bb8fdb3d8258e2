package io.warpbay.report;

import java.util.List;
import java.util.OptionalLong;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that tells who has how much memory. A tenant is a bundle that uses the arrays, or the embedding program.
 */
@ProviderType
public interface TenantService {
    /**
     * Returns an entry for each tenant and device with memory in use, by name. A running tenant with a quota stays
     * listed on the default device.
     */
    List<Usage> usage();

    /**
     * What one tenant has on one device.
     *
     * @param tenant the bundle's symbolic name, or {@code program}
     * @param device the device's id
     * @param usedBytes what it has allocated, and is not freed yet
     * @param quotaBytes the most that it may have
     */
    record Usage(String tenant, String device, long usedBytes, OptionalLong quotaBytes) {}
}
