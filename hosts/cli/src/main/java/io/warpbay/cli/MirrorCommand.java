package io.warpbay.cli;

import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.embed.Warpbay;
import io.warpbay.toolkit.ToolkitService;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "mirror", description = "Copy NVIDIA's archives into a folder, for machines without a network.")
final class MirrorCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FOLDER", description = "The mirror, which may exist.")
    @Nullable
    Path folder;

    @Parameters(index = "1", arity = "0..1", paramLabel = "VERSION", description = MachineOptions.VERSION)
    @Nullable
    CudaVersion version;

    @Option(names = "--libraries", paramLabel = "NAMES", description = MachineOptions.LIBRARIES)
    @Nullable
    String libraries;

    @Mixin
    final MachineOptions machine = new MachineOptions();

    @Mixin
    final Output output = new Output();

    @Override
    public void run() {
        CommandLine command = requireNonNull(spec).commandLine();
        Path root = requireNonNull(folder).toAbsolutePath().normalize();
        try (Warpbay warpbay = Starts.withoutGpu(machine.settingsToFetch(version, libraries, command))) {
            ToolkitService toolkits = warpbay.service(ToolkitService.class);
            ToolkitService.Choice choice = toolkits.mirror(machine.describe(toolkits.host(), command), root);
            String release =
                    choice.toolkit().orElseThrow().version().orElseThrow().toString();
            output.print(
                    Output.newObject().put("toolkit", release).put("root", root.toString()),
                    List.of("CUDA " + release + " is in " + root + ". Name that folder in warpbay.download.sources."),
                    "notes",
                    choice.notes());
        }
    }
}
