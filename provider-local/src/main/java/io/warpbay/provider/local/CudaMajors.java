package io.warpbay.provider.local;

import io.warpbay.internal.nvidia.Binaries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** The CUDA majors that libraries were built for. Finding one reads megabytes, so it is kept until its file changes. */
final class CudaMajors {
    private final Map<Path, Finding> findings = new ConcurrentHashMap<>();

    OptionalInt of(Path file) throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        List<?> stamp = Arrays.asList(now.fileKey(), now.size(), now.lastModifiedTime());
        Finding finding = findings.get(file);
        if (finding == null || !finding.stamp.equals(stamp)) {
            finding = new Finding(stamp, Binaries.cudaMajor(file));
            findings.put(file, finding);
        }
        return finding.major;
    }

    private record Finding(List<?> stamp, OptionalInt major) {}
}
