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
import java.util.stream.Collectors;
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
            import io.warpbay.text.*;
            import io.warpbay.toolkit.*;
            import java.nio.file.*;
            import java.util.*;
            public class Example {
              public static void main(String[] args) throws Exception {
                try (Warpbay warpbay = Warpbay.start()) {
                  %s
                }
              }
            }""";

    private static final String END_OF_SNIPPET = "-- end --\n";
    private static final String SNIPPET = """
            try (Scope scope = warpbay.service(ArrayService.class).openScope()) {
              %s
            }
            System.out.println("-- end --");
            """;

    @TestFactory
    Stream<DynamicTest> examplesRun(@TempDir Path folder) throws IOException {
        return examplesOf(pages(), folder);
    }

    @TestFactory
    @Tag("full")
    Stream<DynamicTest> theExamplesOfTheReleasesStillRun(@TempDir Path folder) throws IOException {
        try (Stream<Path> files = Files.list(StandIn.checkout().resolve("api/baseline"))) {
            return examplesOf(
                    files.filter(file -> file.toString().endsWith(".md")).toList(), folder);
        }
    }

    private static Stream<DynamicTest> examplesOf(List<Path> pages, Path folder) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages) {
            if (page.endsWith("spark.md")) {
                continue; // ClusterTest submits that one.
            }
            // A page's snippets share a process, since starting one takes longer than they do.
            EXAMPLE.matcher(Files.readString(page))
                    .results()
                    .collect(Collectors.groupingBy(
                            example -> isProgram(example) || needsGpu(example) ? "at " + example.start() : "snippets"))
                    .forEach((name, examples) -> tests.add(dynamicTest(
                            page.getFileName() + " " + name,
                            () -> run(examples, Files.createTempDirectory(folder, "")))));
        }
        assertThat(tests).hasSizeGreaterThan(4);
        return tests.stream();
    }

    private static void run(List<MatchResult> examples, Path folder) throws IOException {
        MatchResult first = examples.get(0);
        Files.writeString(
                folder.resolve("Example.java"),
                isProgram(first)
                        ? first.group(1)
                        : PROGRAM.formatted(examples.stream()
                                .map(each -> SNIPPET.formatted(each.group(1)))
                                .collect(Collectors.joining())));
        Files.createSymbolicLink(folder.resolve("model.onnx"), ModelCommandTest.MINILM);
        Files.createSymbolicLink(
                folder.resolve("tokenizer.json"),
                ModelCommandTest.MINILM.resolveSibling("all-minilm-l6-v2-tokenizer.json"));
        Child child = needsGpu(first) ? new Child(folder).onStandIn(13) : new Child(folder).onCpu();
        String[] printed =
                child.warpbay("run", "Example.java").succeeded().out().split(END_OF_SNIPPET, -1);
        for (int i = 0; i < examples.size(); i++) {
            if (examples.get(i).group(2) != null) {
                assertThat(printed[i])
                        .as(examples.get(i).group(1))
                        .isEqualTo(examples.get(i).group(2));
            }
        }
    }

    private static boolean isProgram(MatchResult example) {
        return example.group(1).contains("void main(");
    }

    private static boolean needsGpu(MatchResult example) {
        return example.group(1).contains("CudaKernels");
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
                            Stream.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md")
                                    .map(StandIn.checkout()::resolve),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }
}
