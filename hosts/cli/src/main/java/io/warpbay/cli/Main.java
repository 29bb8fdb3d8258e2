package io.warpbay.cli;

import static io.warpbay.cli.run.ChildJvm.LOGGER_PROPERTIES;
import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. It exits with 0 on success, 1 on a failure and 2 on wrong usage. */
@Command(
        name = "warpbay",
        description = "GPU computing for the JVM.",
        subcommands = {
            InfoCommand.class,
            DemoCommand.class,
            RunCommand.class,
            ModelCommand.class,
            BenchCommand.class,
            SelectCommand.class,
            UseCommand.class,
            PrefetchCommand.class,
            MirrorCommand.class,
            CacheCommand.class,
            DoctorCommand.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private boolean verbose;

    /** Runs a command. */
    public static void main(String[] args) {
        showWhatIsSwitchedOn();
        try {
            System.exit(execute(args));
        } catch (LinkageError e) {
            System.err.println("warpbay: " + diagnose(e));
            System.exit(CommandLine.ExitCode.SOFTWARE);
        }
    }

    /** Starting names the jar that is at fault. */
    private static String diagnose(LinkageError failure) {
        try {
            Starts.withoutGpu(Map.of()).close();
        } catch (RuntimeException | LinkageError e) {
            if (e instanceof RuntimeException) {
                return String.valueOf(e.getMessage());
            }
        }
        return "One of its jars is damaged or of another version (" + failure.getMessage()
                + "). Build or install it again.";
    }

    private static void showWhatIsSwitchedOn() {
        String switches = System.getProperty("warpbay.debug", Objects.toString(System.getenv("WARPBAY_DEBUG"), ""));
        if (!switches.isBlank()) {
            System.setProperty(LOGGER_PROPERTIES + "showShortLogName", "true");
        }
        if (switches.matches("(?is).*\\b(core|all)\\b.*")) {
            System.setProperty(LOGGER_PROPERTIES + "log.io.warpbay", "debug");
        }
    }

    private static int execute(String[] args) {
        Main main = new Main();
        CommandLine commands = new CommandLine(main)
                .setExpandAtFiles(false)
                .registerConverter(CudaVersion.class, plainly(CudaVersion::parse))
                .registerConverter(Path.class, Main::path)
                .registerConverter(ComputeCapability.class, plainly(ComputeCapability::parse))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (main.verbose) {
                        failure.printStackTrace(command.getErr());
                    } else {
                        command.getErr()
                                .println("warpbay: " + Objects.requireNonNullElse(failure.getMessage(), failure));
                    }
                    return CommandLine.ExitCode.SOFTWARE;
                });
        // What follows the program's name is the program's business.
        requireNonNull(commands.getSubcommands().get("run")).setStopAtPositional(true);
        return commands.execute(args);
    }

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Log each decision, and show stack traces.")
    void setVerbose(boolean on) {
        verbose = on;
        if (on) {
            System.setProperty(LOGGER_PROPERTIES + "log.io.warpbay", "debug");
        }
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(e.getMessage()
                    + (e.getReason().contains("unmappable") ? ". The locale lacks them; try LC_ALL=C.UTF-8." : ""));
        }
    }

    private static <T> CommandLine.ITypeConverter<T> plainly(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }
}
