package io.warpbay.internal.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.nvidia.Drivers;
import io.warpbay.loader.classes.ChildJvms;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Starts a driver in a child JVM, since one that has started here could not be replaced, and a bad one may crash or
 * hang.
 */
public final class DriverTrial {
    private static final String MAIN = "io.warpbay.loader.bound.TrialMain";
    private static final Pattern ANSWER = Pattern.compile("(?m)^driver (\\d+) (\\d+)((?: \\d+\\.\\d)*)$");

    private final Path jnaFolder;
    private final Duration patience;

    DriverTrial(Path jnaFolder, Duration patience) {
        this.jnaFolder = jnaFolder;
        this.patience = patience;
    }

    Result run(List<String> files) throws IOException {
        String output = outputOf(command(files));
        Matcher answer = ANSWER.matcher(output);
        if (!answer.find()) {
            throw new IOException("it ends the process that tries it ("
                    + output.lines()
                            .filter(line -> line.length() > 1)
                            .findFirst()
                            .orElse("without a word") + ")");
        }
        int status = Integer.parseInt(answer.group(1));
        int level = Integer.parseInt(answer.group(2));
        if (status != 0) {
            throw new IOException("it fails to start with error " + status
                    + switch (status) {
                        case 803 -> ", as it does not go with this kernel module";
                        case 804 -> ", as a visible GPU does not allow forward compatibility";
                        default -> "";
                    });
        }
        return new Result(
                new CudaVersion(level / 1000, level % 1000 / 10),
                Pattern.compile("\\S+")
                        .matcher(answer.group(3))
                        .results()
                        .map(gpu -> ComputeCapability.parse(gpu.group()))
                        .toList());
    }

    private ProcessBuilder command(List<String> files) throws IOException {
        ProcessBuilder builder = ChildJvms.command(
                List.of("-Xmx32m", "-XX:TieredStopAtLevel=1", "-XX:+SuppressFatalErrorMessage"),
                List.of(
                        ChildJvms.publish(jnaFolder, "trial", List.of(MAIN)),
                        jnaFolder.resolve("classes"),
                        jnaFolder.resolve("jna.jar")),
                MAIN,
                files);
        builder.environment()
                .computeIfPresent(
                        "LD_LIBRARY_PATH",
                        (name, value) -> DriverFiles.libraryPath()
                                .filter(folder -> !Drivers.isCompat(Path.of(folder, Drivers.SONAME)))
                                .collect(joining(":")));
        return builder;
    }

    private String outputOf(ProcessBuilder command) throws IOException {
        Path output = Files.createTempFile(jnaFolder, "trial", ".txt");
        try {
            Process child = command.redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try (InputStream in = Files.newInputStream(output)) {
                if (!child.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw new IOException(
                            "it does not start within " + patience.toSeconds() + " s (warpbay.driver.trial.seconds)");
                }
                return new String(in.readNBytes(1 << 16), UTF_8);
            } catch (InterruptedException e) {
                throw Daemons.interrupted();
            } finally {
                child.destroyForcibly();
            }
        } finally {
            Files.delete(output);
        }
    }

    /** What a driver that has started says of itself and its GPUs. */
    public record Result(CudaVersion version, List<ComputeCapability> gpus) {}
}
