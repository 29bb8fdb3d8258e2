package io.warpbay.log;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Forwards NVIDIA's logs to SLF4J. It is registered on every machine.
 *
 * <p>A switch is named after a library, or is {@code core} for Warpbay's own trace and the driver's log; {@code all}
 * stands for every one. It holds for all threads, for bundles that come later and across swaps. It changes no logger's
 * level, and a library is asked only for what its logger takes.
 */
@ProviderType
public interface LogService {
    /** The parent of each source's logger. */
    String LOGGER = "io.warpbay.log";

    /** The name of the marker that each message has. */
    String MARKER = "CUDA";

    /** The key under which a message's MDC has its tenant. */
    String TENANT = "warpbay.tenant";

    /** Returns each switch, and whether it is on. */
    SortedMap<String, Boolean> switches();

    /** Turns a switch on or off, until the setting {@code warpbay.debug} changes. */
    void forward(String name, boolean on);

    /** Waits until all earlier messages have been handed to their loggers. */
    void flush();

    /** Returns how many messages have found no room in the queue to the loggers. */
    long dropped();

    /**
     * Starts to collect this thread's messages from some switches' sources, or else from all, whether they are on or
     * not.
     */
    LogCapture capture(String... switches);

    /**
     * As {@link #capture(String...)}, appending to a file.
     *
     * @throws UncheckedIOException if it cannot be opened
     */
    LogCapture capture(Path file, String... switches);

    /**
     * Returns the environment with which a new process's libraries write their own logs, which outlast a crash: to
     * files in a folder, or else to standard error.
     */
    SortedMap<String, String> crashEnvironment(Optional<Path> folder);
}
