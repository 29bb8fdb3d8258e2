package io.warpbay.runtime.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsReaderTest {
    private static final String KEY = "warpbay.memory.idle.seconds";

    @TempDir
    Path root;

    @Test
    void eachOriginBeatsThoseBelowIt() throws IOException {
        Map<String, String> environment =
                new HashMap<>(Map.of("WARPBAY_HOME", root.resolve("home").toString(), "PATH", "/bin"));
        Map<String, String> system = new HashMap<>();
        Map<String, String> code = new HashMap<>();
        Supplier<Integer> seconds =
                () -> new Settings(new SettingsReader(system, environment, root.resolve("work"), root.resolve("etc"))
                                .read(code, Map.of()))
                        .get(Key.IDLE_SECONDS)
                        .orElseThrow();
        List<Integer> seen = new ArrayList<>();
        for (String folder : List.of("etc", "home", "work")) {
            Files.writeString(
                    Files.createDirectory(root.resolve(folder)).resolve("warpbay.properties"), KEY + "=" + seen.size());
            seen.add(seconds.get());
        }
        for (Map<String, String> origin : List.of(environment, system, code)) {
            origin.put(origin == environment ? "WARPBAY_MEMORY_IDLE_SECONDS" : KEY, String.valueOf(seen.size()));
            seen.add(seconds.get());
        }
        assertThat(seen).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "warpbay.device=cuda:1",
                "\uFEFFwarpbay.device=cuda:1\r\n\r\n",
                "  WARPBAY.Device :  CUDA:1 \t\n",
                "warpbay.device=cuda:1\u00A0\nwarpbay.device=cuda:1"
            })
    void aFileAsPeopleTypeItReadsAsACleanOne(String text) throws IOException {
        assertThat(read(text.getBytes(UTF_8)).device()).isEqualTo("cuda:1");
    }

    @Test
    void whatIsAmbiguousOrWrongIsRefusedByName() {
        assertThatThrownBy(() -> read("warpbay.device=cpu\nWarpbay.device=cuda".getBytes(UTF_8)))
                .hasMessageContaining("both 'cpu' and 'cuda'");
        assertThatThrownBy(() -> read("warpbay.device=cpu".getBytes(StandardCharsets.UTF_16)))
                .hasMessageContaining("Save it as UTF-8");
        assertThatThrownBy(() -> read("warpbay.device=gpu".getBytes(UTF_8)))
                .hasMessageContainingAll("'gpu'", "warpbay.properties", "auto, cpu, cuda");
        assertThatThrownBy(() -> read("warpbay.settings.version=2".getBytes(UTF_8)))
                .hasMessageContaining("newer Warpbay");
        assertThatThrownBy(() -> read(new byte[2 << 20])).hasMessageContaining("larger than 1 MiB");
    }

    @ParameterizedTest
    @CsvSource({"512, 512", "4 GiB, 4294967296", "4gb, 4000000000", "1.5m, 1572864", "25%, 250"})
    void sizesHaveTheirUsualMeanings(String text, long bytes) throws IOException {
        assertThat(read(("warpbay.memory.hard.limit=" + text).getBytes(UTF_8))
                        .get(Key.HARD_LIMIT)
                        .orElseThrow()
                        .of(1000))
                .isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"C:\\Program Files\\CUDA", "D:\\temp", "\\\\server\\users", "D:\\\nwarpbay.offline=true", "D:\\"
            })
    void aPathThatWouldLoseABackslashIsRefused(String path) {
        assertThatThrownBy(() -> read(("# C:\\old\nwarpbay.toolkit.path=" + path).getBytes(UTF_8)))
                .hasMessageContainingAll("line 2", "backslash");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"/opt/cuda\"", "'/opt/cuda'", "/opt/cuda # the old one", "/opt/cuda\t; old"})
    void aPathInQuotesOrWithACommentIsRefused(String path) {
        assertThatThrownBy(() -> read(("warpbay.toolkit.path=" + path).getBytes(UTF_8)))
                .hasMessageContaining("without quotes or a comment");
    }

    @Test
    void aPathThatIsEscapedOrReallyOddIsTaken() throws IOException {
        Path odd = Files.createDirectory(root.resolve("build #1 a:\\e"));
        assertThat(read(("warpbay.toolkit.path=" + root + "/build #1 \\\n  a\\:\\\\\\u0065").getBytes(UTF_8))
                        .get(Key.TOOLKIT_PATH))
                .contains(odd);
    }

    @Test
    void theManualNamesEverySetting() throws IOException {
        assertThat(Files.readString(Path.of(System.getProperty("checkout"), "docs/settings.md")))
                .contains(Key.ALL.stream().map(key -> "`" + key.name() + "`").toList());
    }

    @Test
    void metatypeDescribesEverySetting() throws IOException {
        assertThat(Pattern.compile("<AD id=\"([^\"]+)\"[^>]*name=\"\\w[^>]*description=\"\\w")
                        .matcher(Files.readString(Path.of("src/main/resources/OSGI-INF/metatype/io.warpbay.xml")))
                        .results()
                        .map(match -> match.group(1)))
                .containsExactlyInAnyOrderElementsOf(
                        Key.ALL.stream().map(Key::name).toList());
    }

    @Test
    void quotasOfSingleTenantsCanBeListedInOneSetting() throws IOException {
        String text = "warpbay.tenant.quotas = Search=1kB, reports : 25%;\nwarpbay.tenant.quota=7B\n";
        TenantRules rules = TenantRules.of(read(text.getBytes(UTF_8)));

        assertThat(Stream.of("search", "reports", "other").map(name -> rules.quota(name, 400)))
                .containsExactly(1000L, 100L, 7L);
        for (String bad : List.of("search", "a=1GB b=2GB", "a=1GB,A=2GB")) {
            assertThatThrownBy(() -> read(("warpbay.tenant.quotas=" + bad).getBytes(UTF_8)))
                    .hasMessageContainingAll(bad, "com.example.search=2GiB");
        }
    }

    private Settings read(byte[] content) throws IOException {
        Files.write(root.resolve("warpbay.properties"), content);
        return new Settings(
                new SettingsReader(Map.of("warpbay.home", root.resolve("home")), Map.of(), root, root.resolve("etc"))
                        .read(Map.of(), Map.of()));
    }
}
