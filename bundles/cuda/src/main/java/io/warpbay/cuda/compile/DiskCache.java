package io.warpbay.cuda.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.cuda.driver.Cubin;
import io.warpbay.internal.host.CacheFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compiled kernels on disk, one file each. A file appears whole or not at all, and ends in a checksum, so processes can
 * share the folder and a damaged entry is merely compiled again. No failure here is an error.
 */
final class DiskCache {
    private static final Logger LOG = LoggerFactory.getLogger(DiskCache.class);
    private static final int WRITES_BETWEEN_PRUNINGS = 256;

    private final Path folder;
    private final long capacity;
    private final AtomicInteger writes = new AtomicInteger();
    private final AtomicBoolean warned = new AtomicBoolean();

    DiskCache(Path folder, long capacity) {
        this.folder = folder;
        this.capacity = capacity;
    }

    Optional<Cubin> find(String key) {
        Path file = folder.resolve(key);
        try {
            if (Files.size(file) > capacity) {
                throw new IOException("it is too large");
            }
            byte[] bytes = Files.readAllBytes(file);
            int length = bytes.length - Long.BYTES;
            if (length < 0 || ByteBuffer.wrap(bytes).getLong(length) != checksum(key, bytes, length)) {
                throw new IOException("its checksum is wrong");
            }
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, 0, length));
            List<String> symbols = in.readUTF().lines().toList();
            return Optional.of(new Cubin(in.readAllBytes(), symbols));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            LOG.debug("Handled: the cached kernel {} cannot be used, as {}", file, e.getMessage());
            return Optional.empty();
        }
    }

    void store(String key, Cubin cubin) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.writeUTF(String.join("\n", cubin.symbols()));
            out.write(cubin.image());
            out.writeLong(checksum(key, bytes.toByteArray(), bytes.size()));
            CacheFiles.publish(folder.resolve(key), bytes.toByteArray());
            if (writes.getAndIncrement() % WRITES_BETWEEN_PRUNINGS == 0) {
                prune();
            }
        } catch (IOException e) {
            if (!warned.getAndSet(true)) {
                LOG.warn(
                        "Kernels cannot be cached in {} ({}), so each start compiles them again. Set warpbay.home to a writable folder.",
                        folder,
                        e.toString());
            }
        }
    }

    /** Deletes the oldest entries that do not fit. Another process may be doing the same. */
    private void prune() throws IOException {
        NavigableMap<Long, List<File>> byAge = new TreeMap<>();
        for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            byAge.computeIfAbsent(file.lastModified(), unused -> new ArrayList<>())
                    .add(file);
        }
        long bytes = 0;
        for (File file :
                byAge.descendingMap().values().stream().flatMap(List::stream).toList()) {
            bytes += file.length();
            if (bytes > capacity) {
                Files.deleteIfExists(file.toPath());
            }
        }
    }

    private static long checksum(String key, byte[] bytes, int length) {
        CRC32 sum = new CRC32();
        sum.update(key.getBytes(UTF_8));
        sum.update(bytes, 0, length);
        return sum.getValue();
    }
}
