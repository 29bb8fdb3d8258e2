package io.warpbay.provider.local;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks through folders, of which any may be absent or unreadable. */
final class Folders {
    private static final Logger LOG = LoggerFactory.getLogger(Folders.class);

    private Folders() {}

    /** Returns what a pattern with one glob for each level matches, such as <code>targets/&#42;/lib</code>. */
    static List<Path> matching(Path start, String pattern) {
        List<Path> level = List.of(start);
        for (String glob : pattern.split("/", -1)) {
            level = level.stream()
                    .flatMap(folder -> children(folder, glob).stream())
                    .toList();
        }
        return level;
    }

    private static List<Path> children(Path folder, String glob) {
        if (glob.matches("[\\w.-]+")) {
            Path child = folder.resolve(glob);
            return Files.exists(child, LinkOption.NOFOLLOW_LINKS) ? List.of(child) : List.of();
        }
        List<Path> children = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
                entries.forEach(children::add);
            } catch (IOException | DirectoryIteratorException e) {
                LOG.debug("Cannot list {}: {}", folder, e.toString());
            }
        }
        Collections.sort(children);
        return children;
    }
}
