package io.warpbay.provider.artifact.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warpbay.CudaVersion;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManifestTest {
    private static final URI ROOT = URI.create("https://mirror.invalid/compute/p/redist/");

    /**
     * Every archive that a manifest's text names must be found under the component, platform and variant in its own
     * path.
     */
    @Test
    void nvidiasManifestsResolveForEachPlatform() throws IOException {
        Path manifests = Path.of(System.getProperty("checkout"), "../shared/data/redist");
        assumeTrue(Files.isDirectory(manifests), "NVIDIA's manifests are absent");
        Pattern entry = Pattern.compile(
                "\"([\\w-]+)\": \\{\\s*\"relative_path\": \"(([^/]+)/([^/]+)/[^\"]*?(?:_cuda(\\d+))?-archive[^\"]*)\",\\s*\"sha256\": \"(\\w+)\",[^}]*\"size\": \"(\\d+)\"");
        try (Stream<Path> files = Files.walk(manifests)) {
            List<Path> all =
                    files.filter(file -> file.toString().endsWith(".json")).toList();
            assertThat(all).hasSizeGreaterThanOrEqualTo(8);
            for (Path file : all) {
                String text = Files.readString(file);
                Manifest manifest = Manifest.parse(ROOT.resolve("redistrib.json"), text.getBytes(UTF_8));
                List<MatchResult> listed = entry.matcher(text).results().toList();
                assertThat(listed).as(file.toString()).hasSize(text.split("relative_path", -1).length - 1);
                for (MatchResult each : listed) {
                    boolean variant = each.group(1).startsWith("cuda");
                    Manifest.Archive archive = manifest.archive(
                            each.group(3),
                            each.group(variant ? 4 : 1),
                            new CudaVersion(variant ? Integer.parseInt(each.group(5)) : 12, 0));
                    assertThat(archive.address() + " " + archive.sha256() + " " + archive.bytes())
                            .isEqualTo(ROOT + each.group(2) + " " + each.group(6) + " " + each.group(7));
                }
            }
        }
    }

    @Test
    void aVariantMayNameTheMinorAndAPathMayClimbButNotLeaveTheServer() throws IOException {
        Manifest manifest = Manifest.parse(
                ROOT.resolve("m.json"), """
                {"c": {"cuda_variant": ["13.3"], "a": {"cuda13.3": {"relative_path": "../x.tar.xz", "sha256": "%1$s", "size": "3000000000"}},
                       "b": {"relative_path": "file:/x", "sha256": "%1$s", "size": "1"}}}""".formatted("A".repeat(64)).getBytes(UTF_8));
        assertThat(manifest.archive("c", "a", new CudaVersion(13, 3)))
                .isEqualTo(new Manifest.Archive(
                        URI.create("https://mirror.invalid/compute/p/x.tar.xz"),
                        "a".repeat(64),
                        3_000_000_000L,
                        "see its LICENSE file"));
        assertThatThrownBy(() -> manifest.archive("c", "a", new CudaVersion(12, 9)))
                .isInstanceOf(FileNotFoundException.class);
        assertThatThrownBy(() -> manifest.archive("c", "b", new CudaVersion(12, 9)))
                .hasMessageContaining("another server");
        assertThatThrownBy(() -> Manifest.parse(ROOT, "[".repeat(100_000).getBytes(UTF_8)))
                .hasMessageContaining("no manifest");
    }
}
