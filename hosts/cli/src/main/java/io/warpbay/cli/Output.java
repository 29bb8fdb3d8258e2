package io.warpbay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpbay.WarpbayException;
import io.warpbay.report.Report;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Prints a command's result, either for people or as JSON. */
final class Output {
    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    static ObjectNode newObject() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** Says which toolkit is in use, for people. */
    static String toolkitOf(Report report) {
        return report.toolkit().map(Report.Candidate::toString).orElse("none");
    }

    /** Prints a result that ends in sentences: in JSON under {@code key}, and for people below the heading. */
    void print(ObjectNode data, List<String> heading, String key, List<String> sentences) {
        sentences.forEach(data.putArray(key)::add);
        print(
                () -> data,
                () -> Stream.concat(heading.stream(), sentences.stream()).toList());
    }

    void print(Supplier<JsonNode> data, Supplier<List<String>> lines) {
        if (json) {
            System.out.writeBytes((data.get().toPrettyString() + "\n").getBytes(UTF_8));
        } else {
            // A path or a setting must not start a line of its own, or steer the terminal.
            System.out.print(lines.get().stream()
                    .map(line -> line.replaceAll("\\p{Cntrl}", "?").stripTrailing() + System.lineSeparator())
                    .collect(Collectors.joining()));
        }
        if (System.out.checkError()) {
            throw new WarpbayException("The result could not be written; check where standard output leads.");
        }
    }
}
