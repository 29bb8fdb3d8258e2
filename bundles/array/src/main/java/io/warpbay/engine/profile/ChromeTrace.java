package io.warpbay.engine.profile;

import static java.util.stream.Collectors.joining;

import io.warpbay.profile.Profile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes Chrome's trace event format, with a process for each device and a thread for each of its lanes. */
final class ChromeTrace {
    private ChromeTrace() {}

    static void save(List<Span> spans, Path file) {
        Map<String, Integer> processes = new LinkedHashMap<>();
        Map<Long, Integer> threads = new HashMap<>();
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"traceEvents\":[");
            String separator = "\n";
            for (Span span : spans) {
                out.write(String.format(
                        Locale.ROOT,
                        "%s{\"ph\":\"X\",\"name\":%s,\"cat\":%s,\"pid\":%d,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f,\"args\":{\"bytes\":%d}}",
                        separator,
                        quoted(span.name),
                        quoted(span.kind.name().toLowerCase(Locale.ROOT)),
                        processes.computeIfAbsent(span.device, unused -> processes.size() + 1),
                        threads.computeIfAbsent(span.lane, unused -> threads.size() + 1),
                        span.start / 1e3,
                        span.nanos / 1e3,
                        span.bytes));
                separator = ",\n";
            }
            for (Map.Entry<String, Integer> process : processes.entrySet()) {
                out.write(",\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":" + process.getValue()
                        + ",\"args\":{\"name\":" + quoted(process.getKey()) + "}}");
            }
            out.write("\n]}\n");
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The trace cannot be written to " + file + " (" + e + "). Name a file in a writable folder.", e);
        }
    }

    private static String quoted(String text) {
        return text.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : Character.toString(c))
                .collect(joining("", "\"", "\""));
    }

    /** A piece of work, with times in nanoseconds since the measurement began. */
    record Span(String device, long lane, Profile.Kind kind, String name, long start, long nanos, long bytes) {}
}
