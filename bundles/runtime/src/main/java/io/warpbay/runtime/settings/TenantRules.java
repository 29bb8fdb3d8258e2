package io.warpbay.runtime.settings;

import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.MemorySize;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.tenant.TenantPolicy;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The tenants' settings, read once. */
record TenantRules(
        Optional<MemorySize> quota,
        Map<String, MemorySize> quotas,
        boolean clearsMemory,
        boolean tracksOrigins,
        Optional<String> programName)
        implements TenantPolicy {
    static TenantRules of(Settings settings) {
        Map<String, MemorySize> quotas = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        settings.get(Key.QUOTAS).ifPresent(quotas::putAll);
        settings.all()
                .forEach(setting -> Key.quotaOfOne(setting.key())
                        .ifPresent(key -> quotas.put(
                                key.name().substring(Key.QUOTA.name().length() + 1),
                                settings.get(key).orElseThrow())));
        return new TenantRules(
                settings.get(Key.QUOTA),
                quotas,
                settings.get(Key.CLEAR_MEMORY).orElse(true),
                settings.get(Key.ORIGINS).orElse(false),
                settings.get(Key.TENANT_NAME));
    }

    @Override
    public long quota(String tenant, long deviceBytes) {
        MemorySize size = quotas.getOrDefault(tenant, quota.orElse(null));
        return size == null ? Long.MAX_VALUE : size.of(deviceBytes);
    }
}
