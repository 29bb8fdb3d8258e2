package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs each Java block of the manual. A text block right after it is what it must print. */
class ManualTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("```java\n(.*?)```(?:\\s*```text\n(.*?)```)?", Pattern.DOTALL);
    private static final Pattern NEEDS_GPU = Pattern.compile("CudaKernels");
    private static final String PROGRAM = """
            import io.warpbay.*;
            import io.warpbay.array.*;
            import io.warpbay.blas.*;
            import io.warpbay.device.*;
            import io.warpbay.embed.*;
            import io.warpbay.dnn.*;
            import io.warpbay.kernel.*;
            import io.warpbay.log.*;
            import io.warpbay.onnx.*;
            import io.warpbay.profile.*;
            import io.warpbay.report.*;
            import io.warpbay.toolkit.*;
            import java.nio.file.*;
            import java.util.*;
            public class Example {
              public static void main(String[] args) throws Exception {
                try (Warpbay warpbay = Warpbay.start(); Scope scope = warpbay.service(ArrayService.class).openScope()) {
                  %s
                }
              }
            }""";

    @TestFactory
    Stream<DynamicTest> examplesRun(@TempDir Path folder) throws IOException {
        return examplesOf(pages(), folder);
    }

    @TestFactory
    @Tag("full")
    Stream<DynamicTest> theExamplesOfTheReleaseStillRun(@TempDir Path folder) throws IOException {
        return examplesOf(List.of(StandIn.checkout().resolve("api/baseline/manual-1.0.0.md")), folder);
    }

    private static Stream<DynamicTest> examplesOf(List<Path> pages, Path folder) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages) {
            if (page.endsWith("spark.md")) {
                continue; // ClusterTest submits that one.
            }
            EXAMPLE.matcher(Files.readString(page))
                    .results()
                    .forEach(example -> tests.add(dynamicTest(page.getFileName() + " at " + example.start(), () -> {
                        Path own = Files.createTempDirectory(folder, "");
                        String code = example.group(1);
                        Files.writeString(
                                own.resolve("Example.java"),
                                code.contains("void main(") ? code : PROGRAM.formatted(code));
                        Files.createSymbolicLink(own.resolve("model.onnx"), ModelCommandTest.MINILM);
                        Files.createSymbolicLink(
                                own.resolve("tokenizer.json"),
                                ModelCommandTest.MINILM.resolveSibling("all-minilm-l6-v2-tokenizer.json"));
                        Child child =
                                NEEDS_GPU.matcher(code).find() ? new Child(own).onStandIn(13) : new Child(own).onCpu();
                        String out =
                                child.warpbay("run", "Example.java").succeeded().out();
                        if (example.group(2) != null) {
                            assertThat(out).as(code).isEqualTo(example.group(2));
                        }
                    })));
        }
        assertThat(tests).hasSizeGreaterThan(4);
        return tests.stream();
    }

    @Test
    void linksLeadToFilesAndHeadings() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link : Pattern.compile("]\\(([^)#]*)#?([^)]*)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).exists();
                if (!link.group(2).isEmpty()) {
                    assertThat(Files.readAllLines(target))
                            .as(link.group())
                            .anyMatch(line -> line.replaceFirst("^#+ ", "#")
                                    .replace(' ', '-')
                                    .equalsIgnoreCase("#" + link.group(2)));
                }
            }
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(StandIn.checkout().resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CONTRIBUTING.md", "SECURITY.md")
                                    .map(StandIn.checkout()::resolve),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }
}
