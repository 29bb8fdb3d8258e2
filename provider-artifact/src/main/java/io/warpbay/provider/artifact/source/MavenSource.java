package io.warpbay.provider.artifact.source;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.artifact.MavenRepositories;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.nvidia.LibraryFiles;
import io.warpbay.provider.artifact.store.Draft;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import io.warpbay.provider.artifact.transport.Transport;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Bytedeco's repackaging of the toolkit, for sites that reach only a Maven repository. It has no headers. */
record MavenSource(MavenRepositories repositories, Duration timeout) implements Source {
    private static final Map<String, String> VERSIONS =
            Map.of("13.3", "13.3-9.25-1.5.14", "13.1", "13.1-9.19-1.5.13", "12.9", "12.9-9.10-1.5.12");
    /** What each of those was packed from. */
    private static final Map<String, String> PATCH_RELEASES =
            Map.of("13.3-9.25-1.5.14", "13.3.1", "13.1-9.19-1.5.13", "13.1.1", "12.9-9.10-1.5.12", "12.9.1");

    private static final Map<String, String> CLASSIFIERS =
            Map.of("linux-x86_64", "linux-x86_64", "linux-sbsa", "linux-arm64", "windows-x86_64", "windows-x86_64");

    /** The libraries that have a jar of their own; the others share {@code cuda-redist}. */
    private static final Set<Library> APART = Set.of(Library.CUBLAS, Library.CUSPARSE, Library.CUSOLVER, Library.CUDNN);

    @Override
    public void copy(Redistributable component, MirrorFolder mirror) throws Unfit {
        throw new Unfit("From maven: its jars cannot go into a mirror.");
    }

    @Override
    public void deliver(Redistributable component, Store store) throws IOException {
        String version = VERSIONS.get(component.release().toString());
        String classifier = CLASSIFIERS.get(component.platform());
        Optional<Library> packed = Stream.of(Library.values())
                .filter(each ->
                        each.component().equals(component.name()) && (APART.contains(each) || !each.isSeparate()))
                .findFirst();
        if (version == null || classifier == null || packed.isEmpty()) {
            throw new FileNotFoundException("it is not published there");
        }
        Library library = packed.get();
        Path jar = fetch(
                "org.bytedeco:cuda-redist" + (APART.contains(library) ? "-" + library : "") + ":jar:" + classifier + ":"
                        + version,
                component);
        store.install(component, PATCH_RELEASES.getOrDefault(version, ""), draft -> {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                Map<Path, ZipEntry> entries = new HashMap<>();
                zip.stream()
                        .filter(entry -> entry.getName().startsWith("org/bytedeco/cuda/" + classifier + "/"))
                        .forEach(entry -> entries.put(Path.of(entry.getName()), entry));
                for (Path name : new LibraryFiles(
                                List.copyOf(entries.keySet()), component.release(), classifier.startsWith("windows"))
                        .of(library)) {
                    extract(zip, requireNonNull(entries.get(name)), "lib/" + name.getFileName(), draft);
                }
            } catch (ZipException | EOFException e) {
                throw new IOException(jar + " is damaged (" + e.getMessage() + "); delete it", e);
            }
        });
    }

    private static void extract(ZipFile zip, ZipEntry entry, String name, Draft draft) throws IOException {
        try (DiskReservation reservation = DiskReservation.reserve(draft.folder(), (double) entry.getSize());
                CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            draft.write(name, in);
            // Maven verifies a jar only when it downloads it.
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("wrong checksum of " + entry);
            }
        }
    }

    private Path fetch(String coordinates, Redistributable component) throws IOException {
        try (Download download = new Download(component)) {
            try {
                return repositories.fetch(coordinates, timeout, download);
            } catch (IOException e) {
                throw e instanceof FileNotFoundException || download.answered
                        ? e
                        : new Transport.Outage("it cannot be reached (" + CacheFiles.reason(e) + ")", false);
            }
        }
    }

    private static final class Download implements MavenRepositories.Listener, AutoCloseable {
        private final Redistributable component;
        private volatile boolean answered;
        private volatile @Nullable Progress progress;

        Download(Redistributable component) {
            this.component = component;
        }

        @Override
        public void started(String origin, Path file, long bytes) throws IOException {
            answered = true;
            DiskReservation.reserve(Files.createDirectories(requireNonNull(file.getParent())), (double) bytes)
                    .close();
            close();
            progress = Progress.announce(component, origin, bytes, "CUDA Toolkit");
        }

        @Override
        public void reached(long bytes) throws IOException {
            requireNonNull(progress).reach(bytes);
        }

        @Override
        public void close() {
            Optional.ofNullable(progress).ifPresent(Progress::close);
        }
    }
}
