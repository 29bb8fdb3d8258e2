package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumPyTableTest {
    private static final Map<String, Class<?>> RECEIVERS =
            Map.of("x", NDArray.class, "c", NDArray.class, "scope", Scope.class, "t", DType.class);

    private final List<String[]> rows;

    NumPyTableTest() throws IOException {
        rows = Files.readAllLines(StandIn.checkout().resolve("docs/numpy.md")).stream()
                .filter(line -> line.startsWith("| ") && line.contains("`"))
                .map(line -> line.split("\\|", -1))
                .toList();
    }

    @Test
    void everyFunctionOfTheStandardHasARow() throws IOException {
        List<String> standard = Files.readAllLines(
                        StandIn.checkout().resolve("itests/system/src/test/resources/array-standard.txt"))
                .stream()
                .filter(line -> !line.startsWith("#"))
                .flatMap(line -> Stream.of(line.split(" ")))
                .toList();
        assertThat(standard).hasSizeGreaterThan(150);
        assertThat(rows.stream()
                        .flatMap(row ->
                                Pattern.compile("`([\\w.]+)`").matcher(row[1]).results())
                        .map(name -> name.group(1)))
                .containsAll(standard);
    }

    @Test
    void everyRowNamesMethodsThatExist() {
        for (String[] row : rows) {
            List<MatchResult> calls = Pattern.compile("`(\\w+)\\.(\\w+)")
                    .matcher(row[2])
                    .results()
                    .toList();
            assertThat(calls).as(row[1]).isNotEmpty();
            calls.forEach(call -> assertThat(RECEIVERS.get(call.group(1)).getMethods())
                    .extracting(Method::getName)
                    .contains(call.group(2)));
        }
    }
}
