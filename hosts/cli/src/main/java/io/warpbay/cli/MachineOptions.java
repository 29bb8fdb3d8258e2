package io.warpbay.cli;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import io.warpbay.toolkit.Machine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that describe a machine. */
final class MachineOptions {
    static final String VERSION = "The CUDA release. Without it, --driver must describe the machine.";
    static final String LIBRARIES = "NVIDIA's libraries to fetch, with commas, such as cublas,cudnn. Default: cublas.";

    private static final List<String> PLATFORMS = List.of("linux-x86_64", "linux-aarch64", "windows-x86_64");
    private static final String ARM = "linux-aarch64";

    @Option(
            names = "--driver",
            paramLabel = "V",
            description = "The CUDA version that nvidia-smi shows, such as 12.4, or none.")
    @Nullable
    String driver;

    @Option(
            names = "--gpu",
            paramLabel = "CC",
            description = "A GPU's compute capability, such as 8.6. It may be repeated.")
    List<ComputeCapability> gpus = new ArrayList<>();

    @Option(
            names = "--platform",
            paramLabel = "P",
            description = "linux-x86_64, linux-aarch64 or windows-x86_64. Default: this machine's.")
    @Nullable
    String platform;

    @Option(
            names = "--l4t",
            paramLabel = "N",
            converter = DemoCommand.Positive.class,
            description = "On a Jetson, the release of Linux for Tegra, such as 36.")
    @Nullable
    Integer l4t;

    @Option(names = "--glibc", paramLabel = "2.N", description = "The version of glibc. Default: a recent one.")
    @Nullable
    String glibc;

    @Option(names = "--no-compat", description = "Do without a forward-compatibility driver.")
    boolean noCompat;

    Map<String, String> settings() {
        return noCompat ? Map.of("warpbay.driver.compat", "false") : Map.of();
    }

    /** Returns the settings for fetching a release, or else what this machine would choose. */
    Map<String, String> settingsToFetch(
            @Nullable CudaVersion version, @Nullable String libraries, CommandLine command) {
        if (version == null && driver == null) {
            throw new ParameterException(
                    command, "Name a CUDA release, such as 12.9, or describe the machine with --driver and --gpu");
        }
        Map<String, String> settings = new HashMap<>(settings());
        Optional.ofNullable(version).ifPresent(pin -> settings.put("warpbay.toolkit.version", pin.toString()));
        Optional.ofNullable(libraries).ifPresent(names -> settings.put(Starts.WANTED_LIBRARIES, names));
        return settings;
    }

    Machine describe(Machine host, CommandLine command) {
        String name =
                platform != null ? platform.strip().toLowerCase(Locale.ROOT) : l4t != null ? ARM : host.platform();
        if (!PLATFORMS.contains(name)) {
            throw new ParameterException(
                    command, "'" + name + "' is no platform that CUDA runs on; give --platform one of " + PLATFORMS);
        }
        if (l4t != null && !name.equals(ARM)) {
            throw new ParameterException(command, "--l4t describes a Jetson, whose platform is " + ARM);
        }
        if (glibc != null && !glibc.strip().matches("2\\.\\d{1,3}")) {
            throw new ParameterException(command, "'" + glibc + "' is no version of glibc, such as 2.31");
        }
        try {
            return new Machine(
                    name,
                    Optional.ofNullable(driver)
                            .filter(text -> !text.strip().equalsIgnoreCase("none"))
                            .map(MachineOptions::level),
                    gpus,
                    l4t != null ? OptionalInt.of(l4t) : platform == null ? host.l4t() : OptionalInt.empty(),
                    glibc == null
                            ? OptionalInt.empty()
                            : OptionalInt.of(Integer.parseInt(glibc.strip().substring(2))));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, "--driver: " + e.getMessage(), e);
        }
    }

    private static CudaVersion level(String text) {
        if (text.strip().matches("\\d{3}.*")) {
            throw new IllegalArgumentException(
                    "'" + text
                            + "' is the driver's own number; give the CUDA version that nvidia-smi shows beside it, such as 12.4");
        }
        return CudaVersion.parse(text);
    }
}
