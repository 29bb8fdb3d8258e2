package io.warpbay.provider.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.CudaVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an installed toolkit's version without loading anything. */
final class Versions {
    private static final Pattern CUDART = Pattern.compile("libcudart\\.so\\.(\\d{1,3}\\.\\d{1,2})\\.\\d+");
    private static final Pattern HEADER = Pattern.compile("#\\s*define\\s+CUDART_VERSION\\s+(\\d{4,5})\\b");
    private static final Pattern WHEEL = Pattern.compile("nvidia_cuda_runtime\\w*-(\\d{1,3}\\.\\d{1,2})\\..*");
    private static final Pattern BUILTINS = Pattern.compile("libnvrtc-builtins\\.so\\.(\\d{1,3}\\.\\d{1,2})");

    private Versions() {}

    /** Asks what lies closest to the libraries first, as it is least likely to be left from another installation. */
    static Optional<CudaVersion> of(Installation toolkit, int major) {
        List<Supplier<Stream<CudaVersion>>> sources = List.of(
                () -> inNames(toolkit.entries("libcudart.so.*").stream().map(Folders::real), CUDART),
                () -> inNames(
                        Stream.of("..", "../..")
                                .flatMap(up -> Folders.matching(
                                        toolkit.root().resolve(up).normalize(), "nvidia_cuda_runtime*.dist-info")
                                        .stream()),
                        WHEEL),
                () -> toolkit.includeFolders().stream()
                        .flatMap(folder -> inHeader(folder.resolve("cuda_runtime_api.h"))),
                () -> inNames(toolkit.entries("libnvrtc-builtins.so.*").stream(), BUILTINS));
        return sources.stream()
                .flatMap(Supplier::get)
                .filter(version -> version.major() == major)
                .findFirst();
    }

    private static Stream<CudaVersion> inNames(Stream<Path> paths, Pattern form) {
        return paths.map(path -> form.matcher(path.getFileName().toString()))
                .filter(Matcher::matches)
                .map(name -> CudaVersion.parse(name.group(1)));
    }

    private static Stream<CudaVersion> inHeader(Path header) {
        try (InputStream in = Files.newInputStream(header)) {
            return HEADER.matcher(new String(in.readNBytes(1 << 16), UTF_8))
                    .results()
                    .map(match -> Integer.parseInt(match.group(1)))
                    .map(level -> new CudaVersion(level / 1000, level % 1000 / 10));
        } catch (IOException absent) {
            return Stream.empty();
        }
    }
}
