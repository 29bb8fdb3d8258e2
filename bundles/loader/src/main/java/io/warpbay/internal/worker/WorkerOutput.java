package io.warpbay.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a worker's standard error, and keeps a bounded part of what is meant for people. */
final class WorkerOutput {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerOutput.class);
    private static final int LONGEST_LINE = 2 << 20;
    private static final int LONGEST_KEPT_LINE = 400;
    private static final int LINES_OF_CRASH_LOG = 120;

    private final List<String> crashLog = new ArrayList<>();
    private String lastLine = "";

    /** Reads to the end, and hands on the words of each line that is for the host's code. */
    void read(InputStream errors, Consumer<String[]> request) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = errors.read(); next >= 0; next = errors.read()) {
            if (next != '\n' && line.size() < LONGEST_LINE) {
                line.write(next);
            } else if (next == '\n' && line.size() > 0) {
                String text = line.toString(UTF_8);
                line.reset();
                if (text.startsWith(WorkerSide.PREFIX)) {
                    request.accept(text.substring(WorkerSide.PREFIX.length()).split(" ", 3));
                } else {
                    keep(printable(text));
                }
            }
        }
    }

    /** Returns the beginning of the JVM's crash log, if it has written one. */
    synchronized Optional<String> crashLog() {
        return crashLog.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", crashLog));
    }

    /** Says what is known of why the process has ended with a status. */
    synchronized String explain(int status) {
        int frame = crashLog.indexOf("# Problematic frame:") + 1;
        if (!crashLog.isEmpty()) {
            return "it crashed"
                    + (frame > 0 && frame < crashLog.size()
                            ? " in " + crashLog.get(frame).replaceFirst("^#\\s*\\w\\s+", "")
                            : "");
        }
        return status > 128
                ? "it was ended by signal " + (status - 128)
                : "it ended with status " + status + (lastLine.isEmpty() ? "" : " after '" + lastLine + "'");
    }

    /** Returns a worker's text such that it starts no line of its own in a log, and is short. */
    static String printable(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_KEPT_LINE)).replaceAll("\\p{Cntrl}", " ");
    }

    private synchronized void keep(String line) {
        if (line.startsWith("# A fatal error") || !crashLog.isEmpty()) {
            if (crashLog.size() < LINES_OF_CRASH_LOG) {
                crashLog.add(line);
            }
        } else {
            lastLine = Character.isWhitespace(line.charAt(0)) ? lastLine : line;
            LOG.debug("The worker says: {}", line);
        }
    }
}
