package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void whatAKilledProcessLeftGoesAtALaterStart() throws IOException {
        run("killed");
        List<Path> left = storages(folder);
        assertThat(left).hasSize(1);
        run("closed");
        assertThat(storages(folder)).as("too young to tell").isEqualTo(left);
        age(left.get(0));
        run("closed");
        assertThat(storages(folder)).isEmpty();
    }

    @Test
    void aRunningWarpbayKeepsItsOwnThroughOtherStartsInAndOutsideItsProcess() throws Exception {
        Child.Started server = start("serving");
        while (!Files.exists(folder.resolve("ready")) && server.process().isAlive()) {
            Thread.sleep(20);
        }
        List<Path> used = storages(folder);
        run("closed");
        List<Path> afterwards = storages(folder);
        server.process().getOutputStream().close();
        assertThat(server.await().succeeded().out()).isEqualToIgnoringWhitespace("10");
        assertThat(afterwards).hasSize(1).isEqualTo(used);
    }

    @Test
    void linksAndFoldersThatFelixDidNotMakeStay() throws IOException {
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        Files.createFile(elsewhere.resolve("cache.lock"));
        age(elsewhere);
        Path link = Files.createSymbolicLink(folder.resolve("warpbay-felix-0-1"), elsewhere);
        Path caches = Files.createDirectories(folder.resolve("warpbay-felix-0-2/cache"));
        run("closed");
        assertThat(link.resolve("cache.lock")).exists();
        assertThat(caches).exists();
    }

    private void run(String ending) {
        start(ending).await().succeeded();
    }

    private Child.Started start(String ending) {
        return new Child(folder)
                .onCpu()
                .startJava(System.getProperty("java.class.path"), Program.class.getName(), ending);
    }

    private static List<Path> storages(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(each -> each.getFileName().toString().startsWith("warpbay-felix-"))
                    .toList();
        }
    }

    private static void age(Path storage) throws IOException {
        // The JDK's own call would open and close the file, and so drop this process's lock on it.
        assertThat(new ProcessBuilder("/usr/bin/touch", "-c", "-d", "2 minutes ago", storage + "/cache.lock")
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    static final class Program {
        public static void main(String[] args) throws IOException {
            try (Warpbay warpbay = Warpbay.start();
                    Scope scope = warpbay.service(ArrayService.class).openScope()) {
                if (args[0].equals("killed")) {
                    Runtime.getRuntime().halt(0);
                } else if (args[0].equals("serving")) {
                    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
                    age(storages(folder).get(0));
                    Warpbay.start().close();
                    Files.createFile(folder.resolve("ready"));
                    System.in.readAllBytes();
                    System.out.println(scope.arange(5).sum().toLong());
                }
            }
        }
    }
}
