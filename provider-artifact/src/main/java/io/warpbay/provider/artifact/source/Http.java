package io.warpbay.provider.artifact.source;

import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Daemons;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads {@code http:}, {@code https:} and {@code file:} URLs, with bounded retries. It uses {@link URLConnection},
 * since Java 17's {@code HttpClient} has no time-out for a body, and a thread that cannot be stopped.
 */
record Http(Duration timeout, Proxies proxies) {
    private static final Logger LOG = LoggerFactory.getLogger(Http.class);
    private static final int CONNECT_MILLIS = 5000;
    private static final int MOST_FRUITLESS = 3;
    private static final int MOST_ATTEMPTS = 50;
    private static final long PAUSE_MILLIS = 250;
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final int TOO_MANY_REQUESTS = 429;

    /** Returns the start of a small file, or nothing if there is no such file. */
    Optional<byte[]> read(URI address, int limit) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try (InputStream in = open(address, 0).getInputStream()) {
                return Optional.of(in.readNBytes(limit));
            } catch (FileNotFoundException absent) {
                return Optional.empty();
            } catch (Outages.Unreachable | Refused e) {
                throw e;
            } catch (IOException e) {
                retry(address, e, attempt);
            }
        }
    }

    /** Makes {@code part} whole, going on from what it holds. */
    void download(URI address, Path part, long bytes, Progress progress) throws IOException {
        try (FileChannel file = FileChannel.open(part, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            long furthest = file.size();
            int fruitless = 0;
            for (int attempt = 1; file.size() < bytes; attempt++) {
                try {
                    append(address, file, bytes, progress);
                } catch (FileNotFoundException e) {
                    throw new IOException("the manifest lists " + address + ", but it is not there (404)", e);
                } catch (Refused e) {
                    throw e;
                } catch (IOException e) {
                    fruitless = file.size() > furthest ? 1 : fruitless + 1;
                    furthest = Math.max(furthest, file.size());
                    retry(address, e, attempt == MOST_ATTEMPTS ? MOST_FRUITLESS : fruitless);
                }
            }
        }
    }

    private void append(URI address, FileChannel file, long bytes, Progress progress) throws IOException {
        URLConnection connection = open(address, file.size());
        try (InputStream in = connection.getInputStream()) {
            if (String.valueOf(connection.getContentType()).startsWith("text/html")) {
                throw new Refused(
                        address + " is a web page and no archive; it may be the error or login page of a proxy");
            }
            boolean resumed =
                    String.valueOf(connection.getHeaderField("Content-Range")).startsWith("bytes " + file.size() + "-");
            long start = resumed ? file.size() : 0;
            if (connection.getContentLengthLong() >= 0 && start + connection.getContentLengthLong() != bytes) {
                throw new Refused(address + " has " + (start + connection.getContentLengthLong())
                        + " bytes, but the manifest says " + bytes);
            }
            file.truncate(start).position(start);
            byte[] buffer = new byte[1 << 16];
            while (file.position() < bytes) {
                int count = in.read(buffer, 0, (int) Math.min(buffer.length, bytes - file.position()));
                if (count < 0) {
                    throw new EOFException(
                            "the connection was cut after " + file.position() + " of " + bytes + " bytes");
                }
                write(file, ByteBuffer.wrap(buffer, 0, count));
                progress.reach(file.position());
            }
        }
    }

    private static void write(FileChannel file, ByteBuffer bytes) throws Refused {
        try {
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
        } catch (IOException e) {
            throw new Refused("the cache cannot be written (" + CacheFiles.reason(e)
                    + "); free some space, or set warpbay.home to another disk");
        }
    }

    private URLConnection open(URI address, long from) throws IOException {
        URLConnection connection = proxies.connectionTo(address);
        if (connection instanceof HttpURLConnection http) {
            http.setConnectTimeout((int) Math.min(CONNECT_MILLIS, timeout.toMillis()));
            http.setReadTimeout((int) timeout.toMillis());
            http.setRequestProperty("Accept", "*/*");
            // A kept connection would leave a thread behind.
            http.setRequestProperty("Connection", "close");
            if (from > 0) {
                http.setRequestProperty("Range", "bytes=" + from + "-");
            }
            int status = statusOf(http);
            if (status >= HttpURLConnection.HTTP_MULT_CHOICE) {
                http.disconnect();
                if (status == RANGE_NOT_SATISFIABLE && from > 0) {
                    return open(address, 0);
                }
                throw failure(address, status);
            }
        }
        return connection;
    }

    private static int statusOf(HttpURLConnection http) throws IOException {
        try {
            return http.getResponseCode();
        } catch (IOException e) {
            throw new Outages.Unreachable(CacheFiles.reason(e));
        }
    }

    private static IOException failure(URI address, int status) {
        String message = address + " answers with HTTP status " + status;
        if (status == HttpURLConnection.HTTP_NOT_FOUND) {
            return new FileNotFoundException(message);
        }
        return status >= HttpURLConnection.HTTP_INTERNAL_ERROR || status == TOO_MANY_REQUESTS
                ? new IOException(message)
                : new Refused(message);
    }

    private static void retry(URI address, IOException failure, int fruitless) throws IOException {
        if (fruitless >= MOST_FRUITLESS) {
            throw new IOException(CacheFiles.reason(failure) + ", after several attempts", failure);
        }
        LOG.debug("Handled: {}; trying {} again", CacheFiles.reason(failure), address);
        Daemons.pause(PAUSE_MILLIS * fruitless * fruitless);
    }

    /** A failure that another attempt would not mend. */
    private static final class Refused extends IOException {
        private static final long serialVersionUID = 1;

        Refused(String reason) {
            super(reason);
        }
    }
}
