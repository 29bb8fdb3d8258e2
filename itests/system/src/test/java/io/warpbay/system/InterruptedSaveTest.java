package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.NDArray;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterruptedSaveTest {
    @Test
    @Tag("full")
    void theNextSaveRemovesTheDraftOfAKilledOneButNotOfARunningOne(@TempDir Path folder) throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        Process saver = new Child(folder)
                .onCpu()
                .startJava(
                        System.getProperty("java.class.path"),
                        OnStandIn.Fork.class.getName(),
                        getClass().getName(),
                        "saveAgainAndAgain")
                .process();
        try {
            List<Path> drafts = List.of();
            // Stopped, it is certain to be in the middle of a save.
            while (drafts.isEmpty() && saver.isAlive()) {
                signal("CONT", saver);
                Thread.sleep(30);
                signal("STOP", saver);
                Thread.sleep(30);
                drafts = draftsIn(data).stream()
                        .filter(draft -> draft.toFile().length() > 0)
                        .toList();
            }
            new Child(folder).onCpu().test(this, "saveOnce");
            assertThat(draftsIn(data)).isNotEmpty().isEqualTo(drafts);
        } finally {
            saver.destroyForcibly().waitFor();
        }
        new Child(folder).onCpu().test(this, "saveOnce");
        assertThat(draftsIn(data)).isEmpty();
    }

    void saveAgainAndAgain() {
        try (Running running = Running.start()) {
            NDArray array = running.mebibytes(64);
            IntStream.range(0, 10_000).forEach(i -> array.save(Path.of("data/large.npy")));
        }
    }

    void saveOnce() {
        try (Running running = Running.start()) {
            running.mebibytes(1).save(Path.of("data/small.npy"));
        }
    }

    private static void signal(String name, Process process) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }

    private static List<Path> draftsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".part")).toList();
        }
    }
}
