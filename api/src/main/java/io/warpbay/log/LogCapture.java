package io.warpbay.log;

import java.io.UncheckedIOException;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Collects the messages that the thread which opened it causes, at all levels, until it is closed. */
@ProviderType
public interface LogCapture extends AutoCloseable {
    /** Returns the first 100,000 messages so far, or none if they go to a file. */
    List<LogMessage> messages();

    /** Returns how many found no room. */
    long dropped();

    /**
     * Ends the capture, and completes its file.
     *
     * @throws UncheckedIOException if that could not be written
     */
    @Override
    void close();
}
