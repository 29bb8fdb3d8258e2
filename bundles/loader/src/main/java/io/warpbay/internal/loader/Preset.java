package io.warpbay.internal.loader;

import io.warpbay.CudaVersion;
import io.warpbay.internal.linker.Platform;
import io.warpbay.loader.classes.Payload;
import io.warpbay.toolkit.Machine;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One release of the JavaCPP presets that this bundle carries. It binds every toolkit of its major from the first on.
 *
 * @param name its folder in the payload
 * @param first the oldest toolkit whose file names it knows
 * @param glibc the minor version of glibc that its glue needs on Linux
 * @param platforms where it has glue
 */
public record Preset(String name, CudaVersion first, int glibc, Set<Platform> platforms) {
    /** The presets for older systems bind cuDNN 8. */
    private static final int GLIBC_FOR_CUDNN_9 = 34;

    private static final Set<Platform> EVERYWHERE = Set.of(Platform.values());

    /** Best first. Each has its rows in this module's POM. */
    private static final List<Preset> ALL = List.of(
            new Preset("13.3", new CudaVersion(13, 0), 34, EVERYWHERE),
            new Preset("12.9", new CudaVersion(12, 0), 34, EVERYWHERE),
            new Preset("12.3", new CudaVersion(12, 0), 17, Set.of(Platform.LINUX_X86_64, Platform.LINUX_AARCH64)),
            new Preset("11.8", new CudaVersion(11, 2), 17, EVERYWHERE),
            new Preset("10.2", new CudaVersion(10, 2), 17, Set.of(Platform.LINUX_X86_64, Platform.WINDOWS_X86_64)),
            new Preset("10.2-arm64", new CudaVersion(10, 2), 17, Set.of(Platform.LINUX_AARCH64)));

    /** Returns why no preset binds a toolkit on a machine, if none does. */
    public static Optional<String> obstacle(CudaVersion toolkit, Machine machine) {
        if (of(toolkit, machine).isPresent()) {
            return Optional.empty();
        }
        return Optional.of(binding(toolkit, machine)
                .reduce((first, last) -> last)
                .map(preset -> "Its bindings need glibc 2." + preset.glibc + ", but this system has 2."
                        + machine.glibc().orElseThrow() + ".")
                .orElse("Warpbay has no bindings for it on " + machine.platform()
                        + "; they are for CUDA 10.2, 11.2 to 11.8, 12 and 13 on " + List.of(Platform.values()) + "."));
    }

    /** Returns why the preset for a toolkit on a machine does not bind a library, if it does not. */
    public static Optional<String> obstacle(String library, CudaVersion toolkit, Machine machine) {
        return of(toolkit, machine)
                .filter(preset -> library.equals("cudnn") && preset.glibc < GLIBC_FOR_CUDNN_9)
                .map(preset ->
                        "Its bindings need glibc 2." + GLIBC_FOR_CUDNN_9 + " or newer; a container can bring that.");
    }

    static Optional<Preset> of(CudaVersion toolkit, Machine machine) {
        return binding(toolkit, machine)
                .filter(preset -> preset.glibc <= machine.glibc().orElse(Integer.MAX_VALUE))
                .findFirst();
    }

    byte[] read(String resource) throws IOException {
        return read(Preset.class.getClassLoader(), resource);
    }

    byte[] read(ClassLoader bundle, String resource) throws IOException {
        return Payload.read(bundle, "payload/" + name + "/" + resource);
    }

    private static Stream<Preset> binding(CudaVersion toolkit, Machine machine) {
        return ALL.stream()
                .filter(preset -> preset.first.major() == toolkit.major()
                        && preset.first.minor() <= toolkit.minor()
                        && Platform.named(machine.platform())
                                .filter(preset.platforms::contains)
                                .isPresent());
    }
}
