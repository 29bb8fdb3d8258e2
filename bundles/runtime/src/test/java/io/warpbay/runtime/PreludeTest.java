package io.warpbay.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreludeTest {
    @TempDir
    Path folder;

    @Test
    void itUnpacksJnaInTheHomeThatTheProgramNames() throws IOException {
        Path home = folder.resolve("a = b & c+d %20");

        play(home, "auto");

        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files).anyMatch(file -> file.endsWith("jna.jar"));
        }
    }

    @Test
    void itTouchesNothingForTheCpu() {
        play(folder.resolve("home"), "cpu");

        assertThat(folder).isEmptyDirectory();
    }

    private static void play(Path home, String device) {
        new Prelude()
                .accept("warpbay.home=" + URLEncoder.encode(home.toString(), UTF_8) + "\nwarpbay.device=" + device);
    }
}
