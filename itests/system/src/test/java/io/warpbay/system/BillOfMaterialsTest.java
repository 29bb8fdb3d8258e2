package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.standin.StandIn;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BillOfMaterialsTest {
    /** The beginnings of a jar, and of native files for Linux, Windows, macOS and AIX. */
    private static final List<String> MAGIC =
            List.of("504b0304", "7f454c46", "4d5a", "cffaedfe", "cefaedfe", "01df", "01f7");

    @Test
    void everyJarAndNativeFileOfTheDistributionIsListedWithItsChecksumAndLicence() throws Exception {
        String name = "warpbay-" + System.getProperty("version");
        try (FileSystem zip =
                FileSystems.newFileSystem(StandIn.checkout().resolve("distribution/target/" + name + ".zip"))) {
            Path root = zip.getPath(name);
            List<JsonNode> listed = check(root, root.resolve("sbom/warpbay-distribution"));
            assertThat(listed).hasSizeGreaterThan(200);

            try (Stream<Path> jars = Files.list(root.resolve("lib"))) {
                for (Path jar : jars.filter(each -> each.toString().contains("warpbay-embed"))
                        .toList()) {
                    try (FileSystem embedding = FileSystems.newFileSystem(jar)) {
                        String module = jar.getFileName().toString().replaceFirst("-\\d.*", "");
                        assertThat(check(embedding.getPath("/"), embedding.getPath("META-INF/sbom", module)))
                                .isNotEmpty();
                    }
                }
            }
        }
    }

    /** Returns the components. */
    private static List<JsonNode> check(Path root, Path stem) throws Exception {
        JsonNode bill =
                new ObjectMapper().readTree(Files.readString(stem.resolveSibling(stem.getFileName() + ".cdx.json")));
        String notices = Files.readString(stem.resolveSibling(stem.getFileName() + "-notices.txt"));
        List<JsonNode> listed = componentsOf(bill).toList();
        Map<String, String> found = new TreeMap<>();
        find(root, "", found);

        assertThat(listed.stream()
                        .collect(Collectors.toMap(
                                each -> each.get("bom-ref").asText(),
                                each -> each.at("/hashes/0/content").asText())))
                .isEqualTo(found);
        for (JsonNode component : listed) {
            if (!component.get("group").asText().equals("io.warpbay")) {
                String licence = component.at("/licenses/0/expression").asText();
                assertThat(licence).as(component.toString()).isNotEmpty();
                assertThat(notices.contains(component.get("version").asText() + ", under " + licence))
                        .as(component.toString())
                        .isTrue();
            }
        }
        return listed;
    }

    private static Stream<JsonNode> componentsOf(JsonNode parent) {
        return parent.path("components")
                .valueStream()
                .flatMap(each -> Stream.concat(Stream.of(each), componentsOf(each)));
    }

    /** Tells such files by their first bytes, where the build goes by their names. */
    private static void find(Path root, String prefix, Map<String, String> checksums) throws Exception {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(each ->
                            Files.isRegularFile(each) && !each.toString().endsWith(".class"))
                    .toList()) {
                byte[] content = Files.readAllBytes(file);
                String start = HexFormat.of().formatHex(content, 0, Math.min(4, content.length));
                String path = prefix + root.relativize(file);
                if (MAGIC.stream().anyMatch(start::startsWith)) {
                    checksums.put(
                            path,
                            HexFormat.of()
                                    .formatHex(
                                            MessageDigest.getInstance("SHA-256").digest(content)));
                }
                if (start.equals(MAGIC.get(0))) {
                    try (FileSystem nested = FileSystems.newFileSystem(file)) {
                        find(nested.getPath("/"), path + "!/", checksums);
                    }
                }
            }
        }
    }
}
