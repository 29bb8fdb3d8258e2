package io.warpbay.internal.loader;

import io.warpbay.internal.linker.LinkedFunctions;
import io.warpbay.internal.linker.Linker;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.linker.ProcessMaps;
import io.warpbay.internal.nvidia.Binaries;
import io.warpbay.internal.nvidia.Drivers;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where drivers are. */
public final class DriverFiles {
    /** Where to look before the linker's own search, which a forward-compatibility driver may have been added to. */
    private static final List<String> USUAL_FOLDERS = List.of(
            "/usr/lib/wsl/lib",
            "/usr/lib/x86_64-linux-gnu",
            "/usr/lib/aarch64-linux-gnu/nvidia",
            "/usr/lib/aarch64-linux-gnu/tegra",
            "/usr/lib/aarch64-linux-gnu",
            "/usr/lib64",
            "/usr/local/nvidia/lib64",
            "/run/opengl-driver/lib");

    /** What a driver opens by name later on, in load order. Older ones lack some. */
    private static final List<String> COMPANIONS = List.of(
            "libcudadebugger.so.1",
            "libnvidia-nvvm.so.4",
            "libnvidia-ptxjitcompiler.so.1",
            "libnvidia-gpucomp.so.*",
            "libnvidia-tileiras.so.*");

    private DriverFiles() {}

    static String name(Platform platform) {
        return platform.isWindows() ? "nvcuda.dll" : Drivers.SONAME;
    }

    /** Returns what to open in search of the system's driver. No forward-compatibility driver is among it. */
    static List<String> places(Platform platform) {
        if (platform.isWindows()) {
            return List.of(name(platform));
        }
        List<Path> found = Stream.concat(libraryPath(), USUAL_FOLDERS.stream())
                .map(folder -> Path.of(folder, Drivers.SONAME).toAbsolutePath())
                .filter(Files::isRegularFile)
                .toList();
        return Stream.concat(
                        found.stream().filter(file -> !Drivers.isCompat(file)).map(Path::toString),
                        found.stream().anyMatch(Drivers::isCompat) ? Stream.empty() : Stream.of(Drivers.SONAME))
                .toList();
    }

    static String system() {
        return places(Platform.LINUX_X86_64).stream()
                .filter(place -> !Binaries.isStub(Path.of(place)))
                .findFirst()
                .orElse(Drivers.SONAME);
    }

    static Stream<String> libraryPath() {
        return Pattern.compile("[:;]")
                .splitAsStream(Objects.toString(System.getenv("LD_LIBRARY_PATH"), ""))
                .filter(folder -> !folder.isEmpty());
    }

    /** Returns the files to load, with the driver last. */
    static List<Path> inCompatFolder(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String glob : COMPANIONS) {
            try (DirectoryStream<Path> matches = Files.newDirectoryStream(folder, glob)) {
                matches.forEach(files::add);
            }
        }
        files.add(folder.resolve(Drivers.SONAME));
        for (Path file : files) {
            Binaries.checkLoadable(file, Platform.currentName());
        }
        return files;
    }

    /** Opens the NVML beside the loaded driver or else, as for a forward-compatibility driver, the system's. */
    static Optional<NativeFunctions> openManagement(Linker linker, Platform platform) {
        String name = platform.isWindows() ? "nvml.dll" : "libnvidia-ml.so.1";
        long driver = platform.isWindows() ? 0 : linker.findLoaded(name(platform));
        try {
            Optional<Path> beside = driver == 0
                    ? Optional.empty()
                    : ProcessMaps.fileAt(linker.symbol(driver, "cuInit"))
                            .map(file -> file.resolveSibling(name))
                            .filter(Files::isRegularFile);
            return Optional.of(new LinkedFunctions(
                    linker, linker.open(beside.map(Path::toString).orElse(name))));
        } catch (UnsatisfiedLinkError | IOException absent) {
            return Optional.empty();
        }
    }
}
