package io.warpbay.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import io.warpbay.standin.StandIn;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchitectureTest {
    private static final String[] API = {
        "io.warpbay",
        "io.warpbay.array",
        "io.warpbay.blas",
        "io.warpbay.device",
        "io.warpbay.dnn",
        "io.warpbay.fft",
        "io.warpbay.kernel",
        "io.warpbay.log",
        "io.warpbay.monitor",
        "io.warpbay.onnx",
        "io.warpbay.profile",
        "io.warpbay.quantum",
        "io.warpbay.random",
        "io.warpbay.solver",
        "io.warpbay.sparse",
        "io.warpbay.tensor",
        "io.warpbay.testing",
        "io.warpbay.text",
        "io.warpbay.report",
        "io.warpbay.toolkit"
    };
    private static final ArchRule NO_CYCLE =
            slices().matching("io.warpbay.(**)").should().beFreeOfCycles();
    private static final List<Path> BUILT = built();
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPaths(BUILT);

    @Test
    void theApiNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAnyPackage(API)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(apiAnd("java..", "", "org.jspecify..", "org.osgi.annotation.."))
                .check(PRODUCT);
    }

    @Test
    void eachInterfaceOfTheApiSaysWhoImplementsIt() {
        classes()
                .that()
                .resideInAnyPackage(apiAnd("io.warpbay.embed", "io.warpbay.spark"))
                .and()
                .areInterfaces()
                .and()
                .arePublic()
                .and()
                .doNotHaveSimpleName("Index")
                .should()
                .beAnnotatedWith("org.osgi.annotation.versioning.ProviderType")
                .orShould()
                .beAnnotatedWith("org.osgi.annotation.versioning.ConsumerType")
                .check(PRODUCT);
    }

    @Test
    void onlyBoundPackagesSeeNativeBindingsAndNobodySeesThem() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..bound", "..pinned")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.bytedeco..", "com.sun.jna..", "..bound", "..pinned")
                .check(PRODUCT);
    }

    @Test
    void arraysAndTheCpuKnowNothingOfCuda() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.warpbay.engine..",
                        "io.warpbay.internal.device",
                        "io.warpbay.internal.compiler..",
                        "io.warpbay.internal.memory",
                        "io.warpbay.internal.program",
                        "io.warpbay.internal.array",
                        "io.warpbay.internal.math",
                        "io.warpbay.internal.dnn",
                        "io.warpbay.internal.sparse",
                        "io.warpbay.cpu..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.warpbay..cu*..", "..library", "..loader..", "..linker")
                .check(PRODUCT);
    }

    @Test
    void modelsUseOnlyThePublicApi() {
        classes()
                .that()
                .resideInAPackage("io.warpbay.models..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(apiAnd(
                        "io.warpbay.models..",
                        "java..",
                        "",
                        "org.jspecify..",
                        "org.osgi.service.component..",
                        "com.google.protobuf",
                        "com.fasterxml.jackson.."))
                .check(PRODUCT);
    }

    @Test
    void theCompilerIsPlainJava() {
        classes()
                .that()
                .resideInAPackage("io.warpbay.internal.compiler..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(apiAnd(
                        "..compiler..",
                        "java.lang..",
                        "java.io",
                        "java.nio",
                        "java.util",
                        "java.util.function",
                        "java.util.stream",
                        "java.util.concurrent.atomic",
                        "",
                        "org.jspecify..",
                        "org.osgi.annotation.."))
                .check(PRODUCT);
    }

    @Test
    void providersLoadNothing() {
        noClasses()
                .that()
                .resideInAnyPackage("io.warpbay.provider..", "io.warpbay.maven")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..loader..", "..linker", "io.warpbay..runtime..", "..cuda..", "..internal.device")
                .check(PRODUCT);
    }

    @Test
    void examplesAndCommandsUseOnlyTheApi() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.warpbay.examples..",
                        "io.warpbay.cli..",
                        "io.warpbay.embed..",
                        "io.warpbay.spark",
                        "io.warpbay.arrow")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.warpbay.internal..", "io.warpbay.engine..", "io.warpbay.runtime..")
                .check(PRODUCT);
    }

    @Test
    void noBundleChangesTheWholeJvm() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.warpbay.cli..", "io.warpbay.examples..")
                .should()
                .callMethod(System.class, "setProperty", String.class, String.class)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(ThreadLocal.class)
                .check(PRODUCT);
        // Karaf gives each session its own.
        noClasses()
                .that()
                .resideOutsideOfPackages("io.warpbay.cli..", "io.warpbay.examples..", "io.warpbay.console.karaf")
                // It prints only what a user's kernel does.
                .and()
                .doNotHaveSimpleName("PrintedText")
                .should()
                .accessField(System.class, "out")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages("io.warpbay.cli..", "io.warpbay.examples..")
                .and()
                .haveNameNotMatching("io.warpbay.engine.graph.GarbageCollector([$].*)?")
                .should()
                .callMethod(System.class, "gc")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackage("io.warpbay.loader..")
                .should()
                .callMethod(System.class, "load", String.class)
                .orShould()
                .callMethod(System.class, "loadLibrary", String.class)
                .check(PRODUCT);
    }

    @Test
    void onlySparksOwnModulesDependOnIt() throws IOException {
        List<String> users = new ArrayList<>();
        try (Stream<Path> files = Files.walk(StandIn.checkout(), 4)) {
            for (Path pom : files.filter(file -> file.endsWith("pom.xml")).toList()) {
                if (Files.readString(pom).contains("org.apache.spark")) {
                    users.add(StandIn.checkout().relativize(pom.getParent()).toString());
                }
            }
        }
        assertThat(users).containsExactlyInAnyOrder("hosts/spark", "examples/spark", "itests/spark");
    }

    @Test
    void packagesFormNoCycle() {
        NO_CYCLE.check(PRODUCT);
    }

    @Test
    void aCycleWithinABundleWouldBeFound(@TempDir Path folder) throws IOException {
        Path back = Files.writeString(
                folder.resolve("Back.java"),
                "package io.warpbay.engine.storage; class Back { io.warpbay.engine.graph.Graph graph; }");
        String path = BUILT.stream().map(Path::toString).collect(joining(File.pathSeparator));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", path, back.toString()))
                .isZero();
        JavaClasses withCycle =
                new ClassFileImporter().importPaths(StandIn.checkout().resolve("bundles/array/target/classes"), folder);

        assertThatThrownBy(() -> NO_CYCLE.check(withCycle)).hasMessageContainingAll("Cycle", "Back.graph");
    }

    @Test
    void noPackageOutsideTheApiHasMoreThanSixteenFiles() {
        assertThat(PRODUCT.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .filter(type -> !List.of(API).contains(type.getPackageName()))
                        .collect(groupingBy(JavaClass::getPackageName, counting())))
                .isNotEmpty()
                .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(16));
    }

    @Test
    void devicesAndLibrariesKnowOnlyTheDeviceBundleOfTheArrays() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.warpbay.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.warpbay.engine..")
                .check(PRODUCT);
    }

    @Test
    void bundlesExportOnlyTheApiAndInternalPackagesEachWithAVersion() throws IOException {
        List<String> exports = new ArrayList<>();
        for (Path classes : BUILT) {
            try (InputStream in = Files.newInputStream(classes.resolve(JarFile.MANIFEST_NAME))) {
                String header =
                        Objects.toString(new Manifest(in).getMainAttributes().getValue("Export-Package"), "");
                exports.addAll(
                        List.of(header.replaceAll(";uses:=\"[^\"]*\"", "").split(",")));
            }
        }

        assertThat(exports.stream()
                        .filter(each -> !each.isEmpty())
                        .peek(each -> assertThat(each).contains(";version="))
                        .map(each -> each.split(";")[0])
                        .filter(name -> !name.startsWith("io.warpbay.internal.")))
                .containsExactlyInAnyOrder(apiAnd(
                        "io.warpbay.arrow",
                        "io.warpbay.embed",
                        "io.warpbay.langchain4j",
                        "io.warpbay.micrometer",
                        "io.warpbay.spark",
                        "io.warpbay.springai"));
    }

    @Test
    void bundlesOfDifferentReleasesDoNotResolveTogether() throws IOException {
        List<String> ranges = new ArrayList<>();
        for (Path classes : BUILT) {
            try (InputStream in = Files.newInputStream(classes.resolve(JarFile.MANIFEST_NAME))) {
                Pattern.compile("io\\.warpbay\\.internal\\.[\\w.]+(;version=\"[^\"]*\")?")
                        .matcher(Objects.toString(
                                new Manifest(in).getMainAttributes().getValue("Import-Package"), ""))
                        .results()
                        .forEach(match -> ranges.add(match.group(1)));
            }
        }
        assertThat(ranges)
                .hasSizeGreaterThan(50)
                .allMatch(range -> range != null && range.matches(".*\\[(\\d+\\.\\d+)\\.\\d+,\\1\\.\\d+\\)\""));
    }

    private static String[] apiAnd(String... others) {
        return Stream.concat(Stream.of(API), Stream.of(others)).toArray(String[]::new);
    }

    private static List<Path> built() {
        return Stream.of("", "bundles", "libraries", "hosts", "examples")
                .flatMap(parent ->
                        Stream.of(StandIn.checkout().resolve(parent).toFile().listFiles()))
                .map(module -> module.toPath().resolve("target/classes"))
                .filter(classes -> Files.exists(classes.resolve(JarFile.MANIFEST_NAME)))
                .toList();
    }
}
