package io.warpbay.engine.io.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces a file only once the new one is whole. The draft lies beside it, and is locked while it is written, so that
 * a later save into that folder can tell and remove the drafts of processes that have died.
 */
public final class FileReplacement {
    private static final Logger LOG = LoggerFactory.getLogger(FileReplacement.class);
    private static final Pattern DRAFT = Pattern.compile("\\.warpbay-(\\d+-\\d+)-[-0-9a-f]{36}\\.part");

    /** Tells this process from all others, also from one of the same number in a restarted container. */
    private static final String PROCESS = ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .map(Instant::toEpochMilli)
                    .orElse(0L);

    /** Linux's limit. */
    private static final int MOST_LINKS = 40;

    /** Listing a folder for each of many small files would take quadratic time, so it gets a hundredth of the time. */
    private static final int SWEEP_SPACING = 100;

    private static final long LONG_SWEEP_NANOS = 1_000_000;
    private static final Map<Path, Long> NEXT_SWEEPS = new ConcurrentHashMap<>();

    private FileReplacement() {}

    static void replace(Path path, Content content) throws IOException {
        Path target = followLinks(path);
        boolean replaces = Files.exists(target);
        if (replaces && !Files.isRegularFile(target)) {
            throw new IOException("it is a folder or a device; name a file");
        }
        removeAbandoned(requireNonNull(target.getParent()));
        Path draft = target.resolveSibling(".warpbay-" + PROCESS + "-" + UUID.randomUUID() + ".part");
        try (FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            if (replaces) {
                copyOwnership(target, draft);
            }
            lock(file);
            content.writeTo(Channels.newOutputStream(file));
            file.force(false);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Unlike {@link Path#toRealPath}, this also follows a link whose target does not exist yet. */
    private static Path followLinks(Path path) throws IOException {
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MOST_LINKS) {
                throw new IOException("its symbolic links form a loop; name a file");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void copyOwnership(Path old, Path draft) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes attributes = Files.readAttributes(old, PosixFileAttributes.class);
        view.setPermissions(attributes.permissions());
        try {
            view.setGroup(attributes.group());
            view.setOwner(attributes.owner());
        } catch (FileSystemException e) {
            LOG.debug("Handled: this user may not give the new file the old one's owner or group", e);
        }
    }

    private static void lock(FileChannel file) {
        try {
            file.lock();
        } catch (IOException e) {
            LOG.debug("Handled: the file system has no locks, so nobody will remove this draft either", e);
        }
    }

    private static void removeAbandoned(Path folder) {
        long start = System.nanoTime();
        NEXT_SWEEPS.values().removeIf(next -> start - next > 0);
        if (NEXT_SWEEPS.containsKey(folder)) {
            return;
        }

        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, FileReplacement::isOthersDraft)) {
            drafts.forEach(FileReplacement::removeIfUnlocked);
        } catch (IOException | DirectoryIteratorException e) {
            LOG.debug("Handled: the folder could not be searched for old drafts", e);
        }
        long took = System.nanoTime() - start;
        if (took > LONG_SWEEP_NANOS) {
            NEXT_SWEEPS.put(folder, start + SWEEP_SPACING * took);
        }
    }

    /** This process must not even open its own, since closing any channel to a file ends all its locks on it. */
    private static boolean isOthersDraft(Path file) {
        Matcher name = DRAFT.matcher(String.valueOf(file.getFileName()));
        return name.matches() && !name.group(1).equals(PROCESS) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    private static void removeIfUnlocked(Path draft) {
        try (FileChannel file = FileChannel.open(draft, StandardOpenOption.READ)) {
            // An empty one may be just about to be locked.
            if ((file.size() > 0 || isOld(draft)) && file.tryLock(0, Long.MAX_VALUE, true) != null) {
                Files.delete(draft);
            }
        } catch (IOException | OverlappingFileLockException e) {
            LOG.debug("Handled: an old draft stays", e);
        }
    }

    private static boolean isOld(Path draft) throws IOException {
        return Files.getLastModifiedTime(draft)
                .toInstant()
                .isBefore(Instant.now().minusSeconds(60));
    }

    /** Writes a file's bytes, and leaves the stream open. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
