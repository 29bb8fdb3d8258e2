package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.FileResource;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import aQute.bnd.service.diff.Type;
import io.warpbay.cli.Main;
import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Holds the API, the commands and the settings to what {@code api/baseline} says they were at the last release. */
class BaselineTest {
    private static final Path BASELINE = StandIn.checkout().resolve("api/baseline");
    private static final List<String> MODULES = List.of(
            "api",
            "hosts/embed",
            "hosts/spark",
            "hosts/arrow",
            "hosts/micrometer",
            "hosts/langchain4j",
            "hosts/spring-ai");
    private static final Path NEXT = StandIn.checkout().resolve("itests/system/target/baseline");

    @Test
    void noExportedPackageBreaksItsUsersOrChangesWithoutANewVersion() throws Exception {
        try (Jar now = exported()) {
            now.write(Files.createDirectories(NEXT).resolve("api.jar").toFile());
            try (Jar released = new Jar(BASELINE.resolve("api.jar").toFile())) {
                assertThat(breaks(now, released)).isEmpty();
            }
        }
    }

    @Test
    void aLostTypeIsABreak() throws Exception {
        try (Jar now = exported();
                Jar released = exported()) {
            now.remove("io/warpbay/array/Recording.class");
            assertThat(breaks(now, released)).singleElement().asString().contains("io.warpbay.array.Recording");
        }
    }

    @Test
    void noCommandOptionOrSettingIsLost() throws IOException {
        String metatype = Files.readString(
                StandIn.checkout().resolve("bundles/runtime/src/main/resources/OSGI-INF/metatype/io.warpbay.xml"));
        List<String> names = Stream.concat(
                        namesOf(new CommandLine(new Main()).getCommandSpec()),
                        Pattern.compile("id=\"(warpbay\\.[^\"]+)")
                                .matcher(metatype)
                                .results()
                                .map(key -> key.group(1)))
                .sorted()
                .toList();
        Files.write(Files.createDirectories(NEXT).resolve("names.txt"), names);
        assertThat(names).containsAll(Files.readAllLines(BASELINE.resolve("names.txt")));
    }

    private static Stream<String> namesOf(CommandLine.Model.CommandSpec command) {
        return Stream.concat(
                command.options().stream()
                        .flatMap(option -> Stream.of(option.names()))
                        .map(name -> command.qualifiedName() + " " + name),
                command.subcommands().values().stream().flatMap(each -> namesOf(each.getCommandSpec())));
    }

    private static List<String> breaks(Jar now, Jar released) throws Exception {
        try (Processor reporter = new Processor()) {
            return new Baseline(reporter, new DiffPluginImpl())
                    .baseline(now, released, null).stream()
                            .filter(info -> info.mismatch
                                    || Set.of(Delta.MAJOR, Delta.REMOVED).contains(info.packageDiff.getDelta()))
                            .map(info -> info.packageName + " would need the version " + info.suggestedVersion
                                    + ", and only 1.x is allowed: "
                                    + changesIn(info.packageDiff).toList())
                            .toList();
        }
    }

    private static Stream<String> changesIn(Diff diff) {
        if (diff.getType() != Type.PACKAGE && Set.of(Delta.ADDED, Delta.REMOVED).contains(diff.getDelta())) {
            return Stream.of(diff.getDelta() + " " + diff.getName());
        }
        return diff.getChildren().stream()
                .flatMap(BaselineTest::changesIn)
                .map(change -> diff.getName() + ": " + change);
    }

    /** Returns one bundle with the exported packages of all modules that have an API. */
    private static Jar exported() throws Exception {
        Jar jar = new Jar("api");
        List<String> exports = new ArrayList<>();
        for (String module : MODULES) {
            Path classes = StandIn.checkout().resolve(module).resolve("target/classes");
            try (InputStream in = Files.newInputStream(classes.resolve("META-INF/MANIFEST.MF"));
                    Stream<Path> files = Files.walk(classes)) {
                exports.add(new Manifest(in).getMainAttributes().getValue("Export-Package"));
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".class")).toList()) {
                    jar.putResource(classes.relativize(file).toString(), new FileResource(file));
                }
            }
        }
        Manifest manifest = new Manifest();
        Map.of(
                        "Manifest-Version",
                        "1.0",
                        "Bundle-ManifestVersion",
                        "2",
                        "Bundle-SymbolicName",
                        "io.warpbay",
                        "Bundle-Version",
                        System.getProperty("version"),
                        "Export-Package",
                        String.join(",", exports))
                .forEach(manifest.getMainAttributes()::putValue);
        jar.setManifest(manifest);
        jar.setReproducible("true");
        return jar;
    }
}
