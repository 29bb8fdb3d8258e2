package io.warpbay.supplychain;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A jar or a native file.
 *
 * @param path where it lies, with {@code !/} after each jar that it is in
 * @param texts the licences and notices that a jar has itself
 */
record Part(
        String path,
        Artifact artifact,
        Optional<Licences.Terms> terms,
        String sha256,
        List<String> texts,
        List<Part> parts) {
    static boolean isJar(String path) {
        return path.endsWith(".jar") || path.endsWith(".zip");
    }

    static String fileNameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    Stream<Part> withNested() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(Part::withNested));
    }
}
