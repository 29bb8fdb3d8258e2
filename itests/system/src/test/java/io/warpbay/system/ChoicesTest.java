package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoicesTest {
    @TempDir
    Path folder;

    @TestFactory
    @Tag("full")
    Stream<DynamicTest> everyRowOfTheSelectionCases() throws IOException {
        Path cases = StandIn.checkout().resolve("../shared/data/selection-cases.csv");
        assumeTrue(Files.exists(cases), "The selection cases are absent");
        return Files.readAllLines(cases).stream()
                .skip(1)
                .map(line -> line.split(",", 7))
                .map(row -> dynamicTest(row[6], () -> {
                    String line = "--platform " + row[0] + (row[1].isEmpty() ? "" : " --l4t " + row[1]) + " --driver "
                            + row[2] + row[3].replaceAll("(\\S+) ?", " --gpu $1")
                            + (row[4].equals("true") ? "" : " --no-compat");
                    JsonNode result = select(child(), line);
                    assertThat(result.get("toolkit").asText("none")).isEqualTo(row[5]);
                    assertThat(result.get("reasons")).isNotEmpty();
                }));
    }

    @Test
    void aVoltaGetsCuda12AndIsToldThatItsCapabilityIsWhy() {
        JsonNode result = select(child(), "--driver 13.0 --gpu 7.0");
        assertThat(result.get("toolkit").asText()).isEqualTo("12.9");
        assertThat(result.get("reasons").toString())
                .contains("13.0 (artifact) rejected: It cannot target capability 7.0")
                .doesNotContain("downgrade");
        assertThat(folder.resolve("home")).doesNotExist();
    }

    @Test
    void xavierIsCappedByItsLibrariesUnlessThereIsAPin() {
        String xavier = "--l4t 35 --driver 11.4 --gpu 7.2";
        JsonNode free = select(child(), xavier);
        assertThat(free.get("toolkit").asText() + free.get("reasons"))
                .startsWith("12.5")
                .contains("libraries have code for capability 7.2 only up to CUDA 12.5", "driver for CUDA 12.2");
        JsonNode pinned = select(child().with("WARPBAY_TOOLKIT_VERSION", "12.9"), xavier);
        assertThat(pinned.get("toolkit").asText() + pinned.get("reasons"))
                .startsWith("12.9")
                .contains("CUBLAS_STATUS_ARCH_MISMATCH");
    }

    @Test
    void aPinMayGoBeyondTheCatalogueButNotBetweenItsReleases() {
        assertThat(select(child().with("WARPBAY_TOOLKIT_VERSION", "13.5"), "--driver none")
                        .get("toolkit")
                        .asText())
                .isEqualTo("13.5");
        child().warpbay("use", "12.7").failedWith("CUDA 12.7", "12.6, 12.8");
        assertThat(folder.resolve("home")).doesNotExist();
    }

    @Test
    @Tag("full")
    void useKeepsTheRestOfTheFileAndMendsABadValue() throws IOException {
        Path project = Files.writeString(
                folder.resolve("warpbay.properties"),
                "# mine\r\nWarpbay.Toolkit.Version = twelve\r\nwarpbay.memory.idle.seconds=5\r\n");
        child().warpbay("use", "--local", "12.9").succeeded();
        assertThat(Files.readString(project))
                .isEqualTo(
                        "# mine\r\nwarpbay.toolkit.version=12.9\r\nwarpbay.memory.idle.seconds=5\r\nwarpbay.toolkit.source=local\r\n");
        child().onStandIn(13).warpbay("demo").failedWith("CUDA 13.3", "asks for 12.9");
        assertThat(child().warpbay("use", "--user", "--local", StandIn.toolkit(12))
                        .succeeded()
                        .out())
                .contains("home/warpbay.properties", "warpbay.toolkit.version = 12.9 (from " + project);
        assertThat(child().with("LD_LIBRARY_PATH", StandIn.driver())
                        .warpbay("info", "--json")
                        .json()
                        .at("/toolkit/root")
                        .asText())
                .isEqualTo(StandIn.toolkit(12).toString());
        child().warpbay("use", "--auto").succeeded();
        assertThat(Files.readString(project)).isEqualTo("# mine\r\nwarpbay.memory.idle.seconds=5\r\n");
    }

    @Test
    void differentMajorsAreRefusedBeforeAnythingLoads() {
        child().warpbay("use", "12.9", "--compiler", "13.0").failedWith("compiler 13.0", "runtime 12.9");
        Child child = child().onStandIn(12).with("WARPBAY_COMPILER_VERSION", "13.0");
        child.with("WARPBAY_TOOLKIT_VERSION", "12.9").warpbay("demo").failedWith("compiler 13.0", "runtime 12.9");
        assertThat(child.trace().lines()).isEmpty();
        child.with("WARPBAY_TOOLKIT_VERSION", "").warpbay("demo").failedWith("It is CUDA 12.9", "asks for 13.0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select",
                "select --driver 550.54",
                "select --driver 12.4 --gpu sm_80",
                "select --driver 12.4 --platform mac",
                "use",
                "use 12.9 --auto",
                "prefetch",
                "cache"
            })
    void wrongUsageExitsWithTwo(String line) {
        assertThat(child().warpbay((Object[]) line.split(" ")).exit()).isEqualTo(2);
    }

    private Child child() {
        return new Child(folder).with("WARPBAY_HOME", folder.resolve("home"));
    }

    private static JsonNode select(Child child, String options) {
        return child.warpbay((Object[]) ("select --json " + options).split(" ")).json();
    }
}
