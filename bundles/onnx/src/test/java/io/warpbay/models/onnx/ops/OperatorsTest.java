package io.warpbay.models.onnx.ops;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OperatorsTest {
    /** A failure prints the rows for the manual. */
    @Test
    void theManualHasTheTable() throws IOException {
        Map<String, String> families = Operators.all().stream()
                .collect(Collectors.groupingBy(
                        Operator::family, TreeMap::new, Collectors.mapping(Operator::name, Collectors.joining(", "))));
        String rows = families.entrySet().stream()
                .map(family -> "| " + family.getKey() + " | " + family.getValue() + " |\n")
                .collect(Collectors.joining());
        assertThat(Files.readString(Path.of(System.getProperty("checkout"), "docs/models.md")))
                .withFailMessage(rows)
                .contains("| Family | Operators |\n|---|---|\n" + rows + "\n");
    }
}
