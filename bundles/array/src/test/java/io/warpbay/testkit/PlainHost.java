package io.warpbay.testkit;

import io.warpbay.array.ArrayService;
import io.warpbay.cpu.device.CpuDevice;
import io.warpbay.cpu.device.JavaLibraries;
import io.warpbay.device.DeviceService;
import io.warpbay.engine.scope.Engine;
import io.warpbay.engine.service.BundleArrays;
import io.warpbay.engine.service.Devices;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.tenant.TenantPolicy;
import java.util.Map;
import java.util.Optional;

/** Arrays on one device, put together with {@code new} and no framework. */
public class PlainHost implements TestHost {
    private final Map<Class<?>, Object> services;
    private final JavaLibraries libraries;

    public PlainHost() {
        this(new CpuDevice());
    }

    public PlainHost(ComputeDevice device) {
        Engine engine = new Engine(new NoLimits());
        libraries = new JavaLibraries(device instanceof CpuDevice cpu ? cpu : new CpuDevice());
        engine.addLibrary(libraries);
        Devices devices = new Devices(device);
        devices.add(device);
        services = Map.of(ArrayService.class, new BundleArrays(engine, device, "test"), DeviceService.class, devices);
    }

    @Override
    public <T> T service(Class<T> type) {
        return services.containsKey(type) ? type.cast(services.get(type)) : libraries.service(type);
    }

    @Override
    public Optional<String> whyAbsent(Class<?> library) {
        return Optional.of("NVIDIA's libraries need a framework");
    }

    private static final class NoLimits implements TenantPolicy {
        @Override
        public long quota(String tenant, long deviceBytes) {
            return Long.MAX_VALUE;
        }

        @Override
        public boolean clearsMemory() {
            return false;
        }

        @Override
        public boolean tracksOrigins() {
            return false;
        }

        @Override
        public Optional<String> programName() {
            return Optional.empty();
        }
    }
}
