package io.warpbay.cli;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.cli.run.ChildJvm;
import io.warpbay.cli.run.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run a source file, a jar or a class with Warpbay on its class path, and exit as it does.")
final class RunCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "PROGRAM",
            description =
                    "A .java file, with the others that it needs from its tree; a .jar with a Main-Class; or a class on the class path.")
    Path program = Path.of("");

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "The program's arguments.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"--class-path", "-cp"},
            paramLabel = "PATH",
            description = "Further jars and folders of classes, as for java.")
    List<String> classPath = new ArrayList<>();

    @Option(
            names = "--crash-logs",
            paramLabel = "DIR",
            description = "Have NVIDIA's libraries write their own logs into a folder, where they outlast a crash.")
    @Nullable
    Path crashLogs;

    @Option(
            names = "--profile",
            description = "Print what the devices did to standard error when the program has ended.")
    boolean profile;

    @Option(names = "--trace", paramLabel = "FILE", description = "As --profile, and write a trace in Chrome's format.")
    @Nullable
    Path trace;

    @Spec
    @Nullable
    CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!profile && trace == null) {
            return run(List.of());
        }
        Path table = Files.createTempFile("warpbay-", ".txt");
        try {
            int status = run(profiling(table));
            String text = Files.readString(table);
            requireNonNull(spec)
                    .commandLine()
                    .getErr()
                    .println(
                            text.isEmpty()
                                    ? "There is no profile: the program did not start Warpbay, or was killed."
                                    : text.strip());
            return status;
        } finally {
            Files.delete(table);
        }
    }

    private List<String> profiling(Path table) {
        if (trace == null) {
            return List.of("-Dio.warpbay.profile.table=" + table);
        }
        Path file = trace.toAbsolutePath();
        if (Files.isDirectory(file) || !Files.isWritable(requireNonNull(file.getParent()))) {
            throw new WarpbayException(
                    "The trace cannot be written to " + file + ". Name a file in a writable folder.");
        }
        return List.of("-Dio.warpbay.profile.table=" + table, "-Dio.warpbay.profile.trace=" + file);
    }

    private int run(List<String> options) throws IOException, InterruptedException {
        try (Program ready = Program.of(
                program, classPath, requireNonNull(spec).commandLine().getErr())) {
            return run(ready, options);
        }
    }

    private int run(Program ready, List<String> options) throws IOException, InterruptedException {
        List<String> command = ChildJvm.command();
        Starts.LIBRARIES.forEach((key, value) -> command.add("-D" + key + "=" + value));
        command.addAll(options);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, ready.classPath()), ready.mainClass()));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        if (crashLogs != null) {
            try {
                Files.createDirectories(crashLogs);
            } catch (IOException e) {
                throw new WarpbayException(
                        "The folder " + crashLogs + " cannot be made (" + e + "). Name a writable one.", e);
            }
            builder.environment().putAll(Starts.crashEnvironment(Optional.of(crashLogs)));
        }
        Process child = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            child.destroy();
            child.onExit().join();
            ready.close();
        }));
        return child.waitFor();
    }
}
