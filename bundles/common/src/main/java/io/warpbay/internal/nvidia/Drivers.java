package io.warpbay.internal.nvidia;

import io.warpbay.CudaVersion;
import io.warpbay.internal.host.CacheFiles;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the names of a driver's files tell. */
public final class Drivers {
    /** The file that stands for the driver on Linux. */
    public static final String SONAME = "libcuda.so.1";

    /** The CUDA release of each driver branch. Source: NVIDIA's CUDA Compatibility guide. */
    private static final Map<String, String> BRANCHES = Map.ofEntries(
            Map.entry("470", "11.4"),
            Map.entry("495", "11.5"),
            Map.entry("510", "11.6"),
            Map.entry("515", "11.7"),
            Map.entry("520", "11.8"),
            Map.entry("525", "12.0"),
            Map.entry("530", "12.1"),
            Map.entry("535", "12.2"),
            Map.entry("545", "12.3"),
            Map.entry("550", "12.4"),
            Map.entry("555", "12.5"),
            Map.entry("560", "12.6"),
            Map.entry("565", "12.7"),
            Map.entry("570", "12.8"),
            Map.entry("575", "12.9"),
            Map.entry("580", "13.0"),
            Map.entry("590", "13.1"),
            Map.entry("595", "13.2"),
            Map.entry("610", "13.3"));

    private static final Pattern NUMBER = Pattern.compile("\\b(\\d{3})\\.\\d+");

    private Drivers() {}

    /** Returns the CUDA release of the first driver number in a text, such as {@code libcuda.so.580.95.05}. */
    public static Optional<CudaVersion> releaseIn(String text) {
        return NUMBER.matcher(text)
                .results()
                .findFirst()
                .map(number -> BRANCHES.get(number.group(1)))
                .map(CudaVersion::parse);
    }

    /** Tells whether a file lies where NVIDIA and conda put forward-compatibility drivers. */
    public static boolean isCompat(Path file) {
        return CacheFiles.real(file).toString().matches(".*/(cuda-)?compat(-orin)?(/lib[^/]*)?/[^/]+");
    }
}
