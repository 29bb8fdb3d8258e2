package io.warpbay.provider.artifact.store;

import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.host.FileLocks;
import io.warpbay.report.Count;
import io.warpbay.toolkit.StoredToolkit;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The components on disk, each in {@code toolkits/PLATFORM/RELEASE/COMPONENT} below a cache. Only the first cache is
 * written to. A component's folder appears by one rename, whole, and is never written into afterwards.
 */
public record Store(List<Path> caches) {
    private static final Logger LOG = LoggerFactory.getLogger(Store.class);
    private static final String TOOLKITS = "toolkits";

    /** Returns the folder of the toolkit that has a component, or will have it. */
    public Path root(Redistributable component) {
        return find(component)
                .map(Path::getParent)
                .orElseGet(() -> toolkit(caches.isEmpty() ? Path.of("") : caches.get(0), component));
    }

    /** Returns a component's folder, if all its files are there. */
    public Optional<Path> find(Redistributable component) {
        return folders(component)
                .filter(folder -> Files.isDirectory(folder)
                        && Receipt.flaws(folder, false).isEmpty())
                .findFirst();
    }

    /** Tells whether all of a component's files are there. */
    public boolean has(Redistributable component) {
        return find(component).isPresent();
    }

    /** As {@link #has}, and keeps it from being pruned while this process lives. */
    public boolean hold(Redistributable component) throws IOException {
        Optional<Path> folder = find(component);
        if (folder.isPresent()) {
            FileLocks.share(CachedToolkit.useLock(requireNonNull(folder.get().getParent())));
        }
        return folder.isPresent() && has(component);
    }

    /** Returns what is wrong with a component that was installed once. */
    public Optional<String> damage(Redistributable component) {
        return folders(component)
                .filter(Files::isDirectory)
                .flatMap(folder -> Receipt.flaws(folder, false).stream())
                .findFirst();
    }

    /** Returns the patch release that a component's receipt records. */
    public OptionalInt patch(Redistributable component) throws IOException {
        return Receipt.patch(find(component).orElseThrow(() -> new NoSuchFileException(component.toString())));
    }

    /** Turns a failure of the cache's file system into whole sentences. */
    public IOException explain(FileSystemException failure) {
        return new IOException(
                "The cache in " + caches.get(0) + " cannot be used: " + CacheFiles.reason(failure)
                        + ". Mend that, or set warpbay.home to another disk.",
                failure);
    }

    /** Returns a component's files and links, as its archive had them. */
    public List<Path> files(Redistributable component) throws IOException {
        return Receipt.files(find(component).orElseThrow(() -> new NoSuchFileException(component.toString())));
    }

    /**
     * Has a component's files written to a draft and makes them visible, unless another process has done that
     * meanwhile.
     *
     * @param label the release that the files come from, with its patch
     */
    public void install(Redistributable component, String label, Content content) throws IOException {
        Path toolkit = toolkit(caches.get(0), component);
        Path folder = toolkit.resolve(component.folderName());
        FileLocks.share(CachedToolkit.useLock(toolkit));
        FileLocks.exclusively(CachedToolkit.lock(toolkit, component.folderName()), () -> {
            if (has(component)) {
                return;
            }
            damage(component).ifPresent(flaw -> LOG.warn("Replacing {}: {}", component, flaw));
            Draft draft = new Draft(toolkit, component.folderName());
            try {
                content.writeTo(draft);
                draft.finish(label);
                Draft.deleteTree(folder);
                Files.move(draft.folder(), folder, StandardCopyOption.ATOMIC_MOVE);
                Counts.add(Count.DOWNLOADS);
            } finally {
                Draft.deleteTree(draft.folder());
            }
        });
    }

    /** Returns the releases of which anything is there for a platform. */
    public List<CudaVersion> releases(String platform) {
        return caches.stream()
                .flatMap(cache -> toolkitsIn(cache.resolve(TOOLKITS).resolve(platform)))
                .map(CachedToolkit::versionOf)
                .toList();
    }

    /** Returns all toolkits. */
    public List<StoredToolkit> list(Refetch refetch) {
        return caches.stream()
                .flatMap(cache -> CachedToolkit.children(cache.resolve(TOOLKITS))
                        .flatMap(Store::toolkitsIn)
                        .<StoredToolkit>map(root -> new CachedToolkit(root, cache.equals(caches.get(0)), refetch)))
                .toList();
    }

    private static Stream<Path> toolkitsIn(Path platform) {
        return CachedToolkit.children(platform)
                .filter(folder -> folder.getFileName().toString().matches("\\d{1,3}\\.\\d{1,2}"));
    }

    private Stream<Path> folders(Redistributable component) {
        return caches.stream().map(cache -> toolkit(cache, component).resolve(component.folderName()));
    }

    private static Path toolkit(Path cache, Redistributable component) {
        return cache.resolve(TOOLKITS)
                .resolve(component.platform())
                .resolve(component.release().toString());
    }

    /** Installs the component that a folder was for. */
    public interface Refetch {
        void fetch(String folderName, String platform, CudaVersion release) throws IOException;
    }

    /** Supplies a component's files. */
    public interface Content {
        void writeTo(Draft draft) throws IOException;
    }
}
