package io.warpbay.supplychain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.cyclonedx.model.Bom;

/** Writes the third parties' notices: each one's terms, the texts in their jars, and the licences that those name. */
final class Notices {
    private Notices() {}

    static String of(Artifact product, List<Part> parts) throws IOException {
        SortedMap<String, NavigableSet<String>> holders = new TreeMap<>();
        NavigableSet<String> lines = new TreeSet<>();
        NavigableSet<String> licences = new TreeSet<>();
        parts.stream()
                .flatMap(Part::withNested)
                .forEach(part -> part.terms().ifPresent(terms -> {
                    lines.add((part.artifact() + ", under " + terms.expression() + ". " + terms.statement()).strip());
                    terms.identifiers().forEach(licences::add);
                    part.texts()
                            .forEach(text -> holders.computeIfAbsent(text, unused -> new TreeSet<>())
                                    .add(part.artifact().toString()));
                }));
        StringBuilder notices = new StringBuilder(
                product + " contains " + (lines.isEmpty() ? "no" : "this") + " software of third parties.\n");
        lines.forEach(line -> notices.append('\n').append(line).append('\n'));
        holders.forEach((text, artifacts) -> notices.append(section("From " + String.join(", ", artifacts), text)));
        for (String licence : licences) {
            try (InputStream in =
                    requireNonNull(Bom.class.getResourceAsStream("/licenses/" + licence + ".txt"), licence)) {
                notices.append(section(licence, new String(in.readAllBytes(), UTF_8).strip()));
            }
        }
        return notices.toString();
    }

    private static String section(String title, String text) {
        return "\n" + "=".repeat(80) + "\n" + title + "\n\n" + text + "\n";
    }
}
