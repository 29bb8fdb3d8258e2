package io.warpbay.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpbay.CudaVersion;
import io.warpbay.embed.Warpbay;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitService;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "prefetch",
        description = "Fill the cache for a CUDA release or a machine, which can then run offline. It needs no GPU.")
final class PrefetchCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "VERSION", description = MachineOptions.VERSION)
    @Nullable
    CudaVersion version;

    @Option(names = "--kernels", description = "Also compile the common kernels for each --gpu.")
    boolean kernels;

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
        Map<String, String> settings = machine.settingsToFetch(version, libraries, command);
        if (kernels && machine.gpus.isEmpty()) {
            throw new ParameterException(command, "--kernels needs at least one --gpu");
        }
        try (Warpbay warpbay = Starts.withoutGpu(settings)) {
            ToolkitService toolkits = warpbay.service(ToolkitService.class);
            ToolkitService.Choice choice = toolkits.prefetch(machine.describe(toolkits.host(), command), kernels);
            Report.Candidate toolkit = choice.toolkit().orElseThrow();
            ObjectNode data = Output.newObject()
                    .put("toolkit", toolkit.version().orElseThrow().toString())
                    .put("root", toolkit.root().toString());
            output.print(data, List.of("Toolkit: " + toolkit), "notes", choice.notes());
        }
    }
}
