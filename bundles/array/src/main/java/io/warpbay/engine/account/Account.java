package io.warpbay.engine.account;

import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.engine.fault.PendingChecks;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.tenant.TenantPolicy;
import io.warpbay.report.TenantService;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One tenant's memory on one device. Memory counts toward the tenant that allocated it until it is freed. */
public final class Account {
    public final String tenant;
    public final ComputeDevice device;
    private final TenantPolicy policy;
    private final AtomicLong used = new AtomicLong();
    private final AtomicInteger services = new AtomicInteger();
    public final GrowthEstimate growth = new GrowthEstimate();

    /** The checks of scopes that were closed for the program. Their flags must still be given back. */
    public final PendingChecks abandoned = new PendingChecks();

    /** Starts with nothing in use. */
    public Account(String tenant, ComputeDevice device, TenantPolicy policy) {
        this.tenant = tenant;
        this.device = device;
        this.policy = policy;
    }

    /** Describes it now. */
    public TenantService.Usage usage() {
        long quota = quota();
        return new TenantService.Usage(
                tenant,
                device.id(),
                used.get(),
                quota == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(quota));
    }

    public long quota() {
        return policy.quota(tenant, device.totalBytes());
    }

    public long used() {
        return used.get();
    }

    public void noteCaller() {
        policy.noteCaller(tenant);
    }

    public void checkDevice() {
        device.checkUsable();
    }

    /** Charges all of the bytes, or none. */
    public void charge(long bytes) {
        long quota = quota();
        long before = used.getAndUpdate(now -> bytes <= quota - now ? now + bytes : now);
        if (bytes > quota - before && bytes > 0) {
            throw new OutOfDeviceMemoryException(
                    device.id(),
                    bytes,
                    device.memory(),
                    "The tenant " + tenant + " has " + before + " bytes, and a quota of " + quota
                            + "; close its arrays earlier, or raise warpbay.tenant.quota." + tenant + ".");
        }
    }

    public void refund(long bytes) {
        used.addAndGet(-bytes);
    }

    /**
     * Returns the program's line that is calling, as text so that it keeps no class alive, if the operator wants that.
     */
    public @Nullable String origin() {
        return policy.tracksOrigins() ? CallSite.of(new Throwable().getStackTrace()) : null;
    }

    /** Counts one more of the tenant's services, or with minus one, one less. */
    public void countService(int change) {
        services.addAndGet(change);
    }

    /** Tells whether an operator would look for it: it has memory, or a quota and a tenant that is still there. */
    public boolean isWorthListing() {
        return used() > 0 || (services.get() > 0 && quota() != Long.MAX_VALUE);
    }
}
