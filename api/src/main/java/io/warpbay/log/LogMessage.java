package io.warpbay.log;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One whole message.
 *
 * @param time when it was written
 * @param source who wrote it, such as {@code driver} or {@code cublaslt}; its logger is that below
 *     {@link LogService#LOGGER}
 * @param level a performance hint is {@code INFO}, and a trace {@code DEBUG}
 * @param text its lines
 * @param thread the name of the thread whose call caused it
 * @param tenant whose call that was, unless it came from one of NVIDIA's own threads
 * @param context that thread's MDC
 */
public record LogMessage(
        Instant time,
        String source,
        System.Logger.Level level,
        String text,
        String thread,
        Optional<String> tenant,
        Map<String, String> context) {
    /** Copies the map, whose values may be null in an MDC. */
    public LogMessage {
        context = Collections.unmodifiableMap(new HashMap<>(context));
    }
}
