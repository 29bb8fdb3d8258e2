package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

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

    Child(Path folder) {
        this.folder = folder;
        with("WARPBAY_HOME", SHARED_HOME)
                .with("HOME", folder)
                .with("LC_ALL", "C.UTF-8")
                .with(StandIn.TRACE, folder.resolve("trace"));
    }

    Child with(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    Child onCpu() {
        return with("WARPBAY_DEVICE", "cpu");
    }

    Child onStandIn(int toolkit) {
        return with("LD_LIBRARY_PATH", StandIn.driver()).with("WARPBAY_TOOLKIT_PATH", StandIn.toolkit(toolkit));
    }

    Result warpbay(Object... arguments) {
        Path built = StandIn.checkout().resolve("bundles/cli/target");
        return java(built.resolve("warpbay-cli.jar") + ":" + built.resolve("lib/*"), "io.warpbay.cli.Main", arguments);
    }

    Result java(String classPath, String mainClass, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-Dcheckout=" + StandIn.checkout(),
                "-cp",
                classPath,
                mainClass));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        try {
            Path out = Files.createTempFile(folder, "out", "");
            Path err = Files.createTempFile(folder, "err", "");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().clear();
            builder.environment().putAll(environment);
            Process process = builder.start();
            if (!process.waitFor(8, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError("It did not end: " + Files.readString(err));
            }
            return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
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

        /** Checks for status 1, no result, and a single line without a stack trace. */
        void failedWith(String... parts) {
            assertThat(err).contains(parts).startsWith("warpbay: ").hasLineCount(1);
            assertThat(out).isEmpty();
            assertThat(exit).isEqualTo(1);
        }
    }
}
