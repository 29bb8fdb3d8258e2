package io.warpbay.testkit;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.DeviceService;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * A scope in one line. A module without a {@link TestHost} of its own has only the CPU. Without a GPU, a test that asks
 * for one is skipped.
 */
public final class TestScopes {
    // A lambda, since a module with its own host lacks the classes of the plain one.
    private static final TestHost HOST =
            ServiceLoader.load(TestHost.class).findFirst().orElseGet(() -> new PlainHost());

    private TestScopes() {}

    /** Returns the kinds of device to test, which {@code -Dtest.devices=CUDA} narrows. */
    public static Stream<DeviceKind> kinds() {
        return Stream.of(System.getProperty("test.devices", "CPU,CUDA").split(","))
                .map(DeviceKind::valueOf);
    }

    public static Scope open(DeviceKind kind) {
        return service(ArrayService.class).openScope(device(kind));
    }

    public static Device device(DeviceKind kind) {
        Optional<Device> device = service(DeviceService.class).devices().stream()
                .filter(each -> each.kind() == kind)
                .findFirst();
        assumeTrue(device.isPresent() || Boolean.getBoolean("gpu.required"), "This machine has no GPU");
        return device.orElseThrow();
    }

    public static <T> T service(Class<T> type) {
        return HOST.service(type);
    }

    /** Returns a service of NVIDIA's libraries, or skips the test if the host may lack it and does. */
    public static <T> T library(Class<T> type) {
        device(DeviceKind.CUDA);
        HOST.whyAbsent(type).ifPresent(reason -> abort(reason));
        return service(type);
    }

    /** Returns a service of NVIDIA's libraries, unless the host may lack it and does. */
    public static <T> Optional<T> libraryIfThere(Class<T> type) {
        return HOST.whyAbsent(type).isPresent() ? Optional.empty() : Optional.of(service(type));
    }
}
