package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JVM of its own, since a process can have only one driver. It starts with no setting of the machine's. */
final class Child {
    static final Path SHARED_HOME = StandIn.checkout().resolve("itests/system/target/home");

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> options = new ArrayList<>();
    private List<String> wrapper = List.of();
    private String javaHome = System.getProperty("java.home");

    Child(Path folder) {
        this.folder = folder;
        with("WARPBAY_HOME", SHARED_HOME)
                .with("HOME", folder)
                // Nothing but a test's own mirror is ever asked.
                .with("WARPBAY_DOWNLOAD_SOURCES", folder.resolve("no-mirror"))
                .with("LC_ALL", "C.UTF-8")
                .with(StandIn.TRACE, folder.resolve("trace"));
    }

    Child with(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    /** Through a link, since LD_PRELOAD splits at spaces, which the checkout's path may have. */
    Child preloading(Path library) throws IOException {
        return with("LD_PRELOAD", Files.createSymbolicLink(folder.resolve(library.getFileName()), library));
    }

    Child option(String option) {
        options.add(option);
        return this;
    }

    /**
     * Runs the JVM with a private file system in memory at {@code place}, and skips the test where that is not allowed.
     */
    Child mounting(Path place, String mountOptions) throws IOException, InterruptedException {
        Files.createDirectories(place);
        wrapper = List.of(
                "/usr/bin/env",
                "PATH=/usr/bin:/bin",
                "unshare",
                "-rm",
                "sh",
                "-c",
                "mount -t tmpfs -o \"$0\" tmpfs \"$1\" && shift && exec \"$@\"",
                mountOptions,
                place.toString());
        assumeTrue(
                new ProcessBuilder(Stream.concat(wrapper.stream(), Stream.of("true"))
                                        .toList())
                                .start()
                                .waitFor()
                        == 0,
                "No mount namespace");
        return this;
    }

    /** Gives it a GPU, a cache of its own and a mirror, and hides the installed toolkits. */
    Child downloadingFrom(Object sources) {
        return with("LD_LIBRARY_PATH", StandIn.driver())
                .with("WARPBAY_HOME", folder.resolve("home"))
                .with("WARPBAY_TOOLKIT_SOURCE", "download")
                .with("WARPBAY_DOWNLOAD_SOURCES", sources);
    }

    Result test(Object instance, String method) {
        return java(
                        System.getProperty("java.class.path"),
                        OnStandIn.Fork.class.getName(),
                        instance.getClass().getName(),
                        method)
                .succeeded();
    }

    /** Uses a JDK 25 from where Linux keeps them, and skips the test if there is none. */
    Child onJava25() throws IOException {
        Path jdks = Path.of("/usr/lib/jvm");
        try (Stream<Path> all = Files.isDirectory(jdks) ? Files.list(jdks) : Stream.empty()) {
            javaHome = all.filter(jdk -> jdk.toString().contains("-25") && Files.exists(jdk.resolve("bin/javac")))
                    .map(Path::toString)
                    .findFirst()
                    .orElseGet(() -> org.junit.jupiter.api.Assumptions.abort("No JDK 25"));
        }
        return this;
    }

    Child onCpu() {
        return with("WARPBAY_DEVICE", "cpu");
    }

    /** Runs it on the stand-in that computes, in a worker process. */
    Child inComputingWorker() {
        return onComputingStandIn().with("WARPBAY_ISOLATION", "process");
    }

    Child onComputingStandIn() {
        return with("LD_LIBRARY_PATH", StandIn.computingDriver())
                .with("PATH", System.getenv("PATH"))
                .with("WARPBAY_HOME", StandIn.computingToolkit().resolveSibling("home"))
                .with("WARPBAY_TOOLKIT_PATH", StandIn.computingToolkit())
                .with(StandIn.TRACE, "/dev/null");
    }

    Child onStandIn(int toolkit) {
        return with("LD_LIBRARY_PATH", StandIn.driver()).with("WARPBAY_TOOLKIT_PATH", StandIn.toolkit(toolkit));
    }

    Result warpbay(Object... arguments) {
        return start(arguments).await();
    }

    Started start(Object... arguments) {
        Path built = StandIn.checkout().resolve("hosts/cli/target");
        return startJava(
                built.resolve("warpbay-cli.jar") + ":" + built.resolve("lib/*"), "io.warpbay.cli.Main", arguments);
    }

    Result java(String classPath, String mainClass, Object... arguments) {
        return startJava(classPath, mainClass, arguments).await();
    }

    Result jar(Path jar) {
        return startJava(List.of("-jar", jar.toString())).await();
    }

    Result run(Object... command) {
        return startProcess(Stream.of(command).map(Object::toString).toList()).await();
    }

    Started startJava(String classPath, String mainClass, Object... arguments) {
        return startJava(Stream.concat(
                        Stream.of("-cp", classPath, mainClass),
                        Stream.of(arguments).map(Object::toString))
                .toList());
    }

    private Started startJava(List<String> program) {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                javaHome + "/bin/java",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Duser.home=" + folder,
                "-Dcheckout=" + StandIn.checkout()));
        command.addAll(options);
        command.addAll(program);
        return startProcess(command);
    }

    private Started startProcess(List<String> command) {
        try {
            Path out = Files.createTempFile(folder, "out", "");
            Path err = Files.createTempFile(folder, "err", "");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().clear();
            builder.environment().putAll(environment);

            return new Started(builder.start(), out, err);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    record Started(Process process, Path out, Path err) {
        Result await() {
            try {
                if (!process.waitFor(8, TimeUnit.MINUTES)) {
                    process.destroyForcibly();
                    throw new AssertionError("It did not end: " + Files.readString(err));
                }
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    Trace trace() {
        return Trace.read(folder.resolve("trace"));
    }

    record Result(int exit, String out, String err) {
        Result succeeded() {
            assertThat(exit).as(out + err).isZero();
            return this;
        }

        JsonNode json() {
            try {
                return new ObjectMapper().readTree(succeeded().out);
            } catch (IOException e) {
                throw new AssertionError(out, e);
            }
        }

        /** As {@link #failedWith}, after any log lines. */
        void endedWith(String... parts) {
            new Result(exit, out, err.replaceAll("(?m)^(INFO|WARN) .*\n", "")).failedWith(parts);
        }

        /** Checks for status 1, no result, and a single line without a stack trace. */
        void failedWith(String... parts) {
            assertThat(err).contains(parts).startsWith("warpbay: ").hasLineCount(1);
            assertThat(out).isEmpty();
            assertThat(exit).isEqualTo(1);
        }
    }
}
