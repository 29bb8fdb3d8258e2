package io.warpbay.internal.worker;

import io.warpbay.WarpbayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** How much more memory this process can take before the system or its container ends it. */
final class HostMemoryLimit {
    private static final Path GROUP = Path.of("/sys/fs/cgroup");

    private HostMemoryLimit() {}

    /** Throws unless so many bytes leave a tenth of what is available. */
    static void check(long bytes) {
        long available = LongStream.of(
                        number(Path.of("/proc/meminfo"), "MemAvailable:")
                                .map(kibibytes -> kibibytes << 10)
                                .orElse(Long.MAX_VALUE),
                        ofGroup(GROUP, "memory.max", "memory.current", "inactive_file"),
                        ofGroup(
                                GROUP.resolve("memory"),
                                "memory.limit_in_bytes",
                                "memory.usage_in_bytes",
                                "total_inactive_file"))
                .min()
                .orElseThrow();
        if (bytes > available / 10 * 9) {
            throw new WarpbayException(
                    "The arrays take " + (bytes >> 20) + " MiB, and the host has only " + (available >> 20)
                            + " MiB available to keep them in. Nothing has changed. Close arrays, or give the process more memory.");
        }
    }

    /** Files that are merely cached count as used there, but give way. */
    private static long ofGroup(Path folder, String limit, String used, String cached) {
        return number(folder.resolve(limit), "")
                .map(most -> most
                        - Math.max(
                                0,
                                number(folder.resolve(used), "").orElse(0L)
                                        - number(folder.resolve("memory.stat"), cached)
                                                .orElse(0L)))
                .orElse(Long.MAX_VALUE);
    }

    /** Returns the number after a label at the start of a line. */
    private static Optional<Long> number(Path file, String label) {
        try {
            return Pattern.compile("(?m)^" + label + "\\s*(\\d{1,18})\\b")
                    .matcher(Files.readString(file))
                    .results()
                    .findFirst()
                    .map(match -> Long.valueOf(match.group(1)));
        } catch (IOException noSuchLimit) {
            return Optional.empty();
        }
    }
}
