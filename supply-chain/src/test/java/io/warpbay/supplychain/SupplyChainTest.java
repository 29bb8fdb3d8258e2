package io.warpbay.supplychain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.cyclonedx.Version;
import org.cyclonedx.model.Component;
import org.cyclonedx.parsers.JsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupplyChainTest {
    private static final String GLUE = "org/bytedeco/cuda/linux-arm64/libjnicudart.so";

    @TempDir
    Path folder;

    @Test
    void nestedFilesAreTracedToTheirVersionsByContent() throws Exception {
        byte[] asm = jar(Map.of("META-INF/NOTICE", bytes("A notice\r\n")));
        put("repository/org/ow2/asm/asm/9.1/asm-9.1.jar", jar(Map.of("META-INF/NOTICE", bytes("B notice\r\n"))));
        put("repository/org/ow2/asm/asm/9.2/asm-9.2.jar", asm);
        put("repository/org/bytedeco/cuda/12/cuda-12-linux-arm64.jar", jar(Map.of(GLUE, bytes("old"))));
        put("repository/org/bytedeco/cuda/13/cuda-13-linux-arm64.jar", jar(Map.of(GLUE, bytes("abc"))));
        put(
                "packed/own.jar",
                jar(Map.of(
                        "META-INF/maven/io.warpbay/own/pom.properties",
                        bytes("artifactId=own\nversion=2"),
                        "lib/asm.jar",
                        asm,
                        "payload/" + GLUE,
                        bytes("abc"))));
        run();

        File bill = folder.resolve("app.cdx.json").toFile();
        assertThat(new JsonParser().validate(bill, Version.VERSION_16)).isEmpty();
        List<Component> nested =
                new JsonParser().parse(bill).getComponents().get(0).getComponents();
        assertThat(nested)
                .extracting(Component::getPurl)
                .containsExactly(
                        "pkg:maven/org.ow2.asm/asm@9.2", "pkg:maven/org.bytedeco/cuda@13?classifier=linux-arm64");
        // FIPS 180's example
        assertThat(nested.get(1).getHashes().get(0).getValue()).startsWith("ba7816bf8f01cfea");
        assertThat(bill).content().doesNotContain("timestamp", "serialNumber");
        assertThat(folder.resolve("app-notices.txt"))
                .content()
                .contains(
                        "org.ow2.asm:asm:9.2, under BSD-3-Clause",
                        "INRIA",
                        "A notice\n",
                        "Redistributions in binary form")
                .doesNotContain("B notice", "io.warpbay:own");
    }

    @Test
    void aFileOfUnknownOriginFailsTheBuild() throws IOException {
        put("packed/stranger.jar", jar(Map.of("a", bytes("a"))));
        assertThatThrownBy(this::run).hasMessageContainingAll("stranger.jar", "licences.properties");

        Files.delete(folder.resolve("packed/stranger.jar"));
        put("packed/libstranger.so.1", bytes("a"));
        assertThatThrownBy(this::run).hasMessageContaining("libstranger.so.1");
    }

    private void run() throws Exception {
        SupplyChain.main(new String[] {"app", "1", folder + "/repository", folder + "/packed", folder.toString()});
    }

    private void put(String path, byte[] content) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), content);
    }

    private static byte[] jar(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
