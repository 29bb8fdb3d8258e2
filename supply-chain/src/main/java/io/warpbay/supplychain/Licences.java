package io.warpbay.supplychain;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The table {@code licences.properties}. */
final class Licences {
    private final Properties table = new Properties();

    Licences() throws IOException {
        try (InputStream in = Licences.class.getResourceAsStream("licences.properties")) {
            table.load(in);
        }
    }

    /** Returns the Maven groups that a file may be from. */
    List<String> groups() {
        return table.stringPropertyNames().stream()
                .map(key -> key.replaceFirst("/.*", ""))
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns the terms for a file of an artifact, which Warpbay's own have not. */
    Optional<Terms> of(Artifact artifact, String fileName) {
        if (artifact.isOwn()) {
            return Optional.empty();
        }
        String[] row = Stream.of(fileName, artifact.group() + "/" + artifact.name(), artifact.group())
                .flatMap(key -> Stream.ofNullable(table.getProperty(key)))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("Add the licence of " + artifact + " to licences.properties"))
                .split(" \\| ", 2);
        return Optional.of(new Terms(row[0], row.length > 1 ? row[1] : ""));
    }

    /** An SPDX expression, and what must be said with it. */
    record Terms(String expression, String statement) {
        Stream<String> identifiers() {
            return Pattern.compile(" (AND|WITH) ").splitAsStream(expression);
        }
    }
}
