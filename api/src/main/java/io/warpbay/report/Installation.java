package io.warpbay.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What this Warpbay consists of.
 *
 * @param framework the OSGi framework's name and version
 * @param bundles Warpbay's bundles, by name
 * @param home the folder that is meant to hold the caches
 * @param homeProblem why it cannot
 */
public record Installation(String framework, List<Part> bundles, Path home, Optional<String> homeProblem) {
    /** Copies the list. */
    public Installation {
        bundles = List.copyOf(bundles);
    }

    /** A bundle, and where it was installed from. */
    public record Part(String name, String version, String file) {}
}
