package io.warpbay.engine.io.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("not-emulated")
class CsvTest {
    @AutoClose
    private final Scope scope = TestScopes.open(DeviceKind.CPU);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "day,price,units\nMon,1234.5,3\nTue,-0.25,\n",
                "\ufeffUNITS , Day,Price\r\n3,\"Mon, 1st\",1.2345e3\r\n\r\n,,\r\nNA,\"two\nlines\",-.25",
                "Price\n\"A note, with \"\"quotes\"\"\"\n\nday;price;units;\nMon;1.234,50;3;\nTue;\u22120,25;#N/A;\n",
                "sep=\t\nday\tprice\tunits\nMon\t1,234.50\t+3\nTue\t-0.250\t \n",
                "day|price|units\rMon|1\u202f234,5|3\rTue|-0,25|nan\r",
                "day,price,units\nMon,\"$1,234.50\",3\nMon Total,1234.5,3\nTue,($0.25),\nGrand Total,1234.25,3\n",
                "day;price;units\nTotal;1234,5 €;3\nTue;0,25-;\nSumme;1234,3;\n",
                "day, price, units\nMon, \"1'234.5\", 3\nTue, -0.25, null\n"
            })
    void filesAsPeopleSaveThemGiveTheSameColumns(String text) throws IOException {
        Map<String, NDArray> columns = scope.loadCsv(fileOf(text), "units", "price");

        assertThat(columns.keySet()).containsExactly("units", "price");
        assertThat(columns.get("price").toDoubleArray()).containsExactly(1234.5, -0.25);
        assertThat(columns.get("units").toDoubleArray()).containsExactly(3, Double.NaN);
    }

    @Test
    void aNumberWithTwoReadingsIsSettledByTheOthersOrByALocale() throws IOException {
        Path unclear = fileOf("a;b\n1.234;x\n5;y\n");

        assertThatThrownBy(() -> scope.loadCsv(unclear, "a")).hasMessageContainingAll("line 2", "'1.234'", "Locale");
        assertThat(scope.loadCsv(unclear, Locale.GERMANY, "a").get("a").toDoubleArray())
                .containsExactly(1234, 5);
        assertThat(scope.loadCsv(unclear, Locale.US, "a").get("a").toDoubleArray())
                .containsExactly(1.234, 5);
        assertThatThrownBy(() -> scope.loadCsv(unclear, Locale.forLanguageTag("qaa"), "a"))
                .hasMessageContainingAll("qaa", "jdk.localedata");
        assertThat(column("a;b\n1.234;x\n5,5;y\n")).containsExactly(1234, 5.5);
        assertThat(column("a;b\n1.234;x\n0.125;y\n")).containsExactly(1.234, 0.125);
        assertThat(column("a,b\n1.234,x\n")).containsExactly(1.234);
        assertThat(column("a\n1,5\n-inf\n")).containsExactly(1.5, Double.NEGATIVE_INFINITY);
        assertThat(column("A,a\n1,2\n")).containsExactly(2);
        assertThat(column("a,b\n")).isEmpty();
    }

    @Test
    void whatCannotBeReadIsNamedWithItsLine() {
        Map.ofEntries(
                        Map.entry("b,c\n1,2\n", "no column 'a'; line 1 has 'b', 'c'"),
                        Map.entry("a,b,a\n1,2,3\n", "2 columns named 'a'"),
                        Map.entry("a,b\n1,2\n12%,3\n", "line 3 has '12%' in the column 'a', which is no number"),
                        Map.entry("a,b\n1f,2\n", "'1f'"),
                        Map.entry("a,b\n1$2,2\n", "'1$2'"),
                        Map.entry("a,b\n$,2\n", "'$'"),
                        Map.entry("a;b\n1.5;2\n2,5;3\n", "decimal mark"),
                        Map.entry("a,b\n\"1,234\",2\n", "decimals or thousands"),
                        Map.entry("a,b\n1,5,2\n", "line 2 has 3 fields"),
                        Map.entry("a,b\n1,2\n3", "line 3 has 1 fields"),
                        Map.entry("a,b\n1,\"open\n2,x\n", "no valid CSV"),
                        Map.entry("a\n9007199254740993\n", "cannot hold"),
                        Map.entry("a\n" + "1".repeat(5 << 20), "no valid CSV"),
                        Map.entry("", "empty"))
                .forEach((text, cause) -> assertThatThrownBy(() -> column(text))
                        .isInstanceOf(UncheckedIOException.class)
                        .hasMessageContainingAll("table.csv", cause));
        assertThatThrownBy(() -> scope.loadCsv(folder.resolve("absent.csv"), "a"))
                .hasMessageContaining("no such file");
    }

    @Test
    void anyDoubleThatJavaPrintsComesBack() throws IOException {
        double[] values =
                new Random(23).longs(2000).mapToDouble(Double::longBitsToDouble).toArray();
        String lines = DoubleStream.of(values).mapToObj(Double::toString).collect(Collectors.joining("\n", "a\n", ""));

        assertThat(column(lines)).containsExactly(values);
        assertThat(column(lines.replace('.', ','))).containsExactly(values);
    }

    private double[] column(String text) throws IOException {
        return scope.loadCsv(fileOf(text), "a").get("a").toDoubleArray();
    }

    private Path fileOf(String text) throws IOException {
        return Files.writeString(folder.resolve("table.csv"), text);
    }
}
