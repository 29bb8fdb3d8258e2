package io.warpbay.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.onnx.ModelInfo;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.onnx.Precision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "model", description = "Inspect and run ONNX models.")
final class ModelCommand {
    @Command(name = "info", description = "List a model's inputs, outputs and operators, and what is not supported.")
    void info(@Parameters(paramLabel = "MODEL.onnx", description = "The model.") Path file, @Mixin Output output) {
        try (Warpbay warpbay = Starts.withoutGpu(Map.of())) {
            ModelInfo info = warpbay.service(OnnxModels.class).describe(file);
            output.print(() -> json(info), () -> lines(info));
        }
    }

    @Command(name = "run", description = "Run a model on arrays that are named as its inputs.")
    void run(
            @Parameters(index = "0", paramLabel = "MODEL.onnx", description = "The model.") Path file,
            @Parameters(index = "1", paramLabel = "INPUTS.npz", description = "Its inputs.") Path inputs,
            @Parameters(index = "2", paramLabel = "OUTPUTS.npz", description = "Where its outputs go.") Path outputs,
            @Option(names = "--half", description = "Compute float32 values in float16.") boolean half,
            @Mixin Output output)
            throws IOException {
        if (Files.exists(outputs) && (Files.isSameFile(outputs, file) || Files.isSameFile(outputs, inputs))) {
            throw new WarpbayException("The outputs would replace " + outputs + ". Name another file for them.");
        }
        try (Warpbay warpbay = Starts.start(Map.of());
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            Map<String, NDArray> given = scope.loadArchive(inputs);
            Map<String, NDArray> results = warpbay.service(OnnxModels.class)
                    .load(scope, file, half ? Precision.HALF : Precision.EXACT)
                    .run(given);
            scope.saveArchive(outputs, results);
            List<ModelInfo.Port> ports = results.entrySet().stream()
                    .map(each -> portOf(each.getKey(), each.getValue()))
                    .toList();
            output.print(
                    () -> withPorts(
                            Output.newObject().put("device", scope.device().name()), "outputs", ports),
                    () -> section("Outputs, from " + scope.device().name(), ports.stream())
                            .toList());
        }
    }

    private static ObjectNode json(ModelInfo info) {
        ObjectNode root = withPorts(withPorts(Output.newObject(), "inputs", info.inputs()), "outputs", info.outputs());
        info.operators().forEach(root.putObject("operators")::put);
        info.unsupported().forEach(root.putArray("unsupported")::add);
        return root;
    }

    private static ObjectNode withPorts(ObjectNode root, String key, List<ModelInfo.Port> ports) {
        ArrayNode all = root.putArray(key);
        for (ModelInfo.Port port : ports) {
            ObjectNode own = all.addObject()
                    .put("name", port.name())
                    .put("dtype", port.dtype().map(DType::toString).orElse(null));
            port.shape().ifPresent(axes -> axes.forEach(own.putArray("shape")::add));
        }
        return root;
    }

    private static List<String> lines(ModelInfo info) {
        return Stream.of(
                        section("Inputs", info.inputs().stream()),
                        section("Outputs", info.outputs().stream()),
                        section(
                                "Operators",
                                info.operators().entrySet().stream()
                                        .map(each -> each.getKey() + ": " + each.getValue())),
                        info.unsupported().isEmpty()
                                ? Stream.of("All of it is supported.")
                                : section("Not supported", info.unsupported().stream()))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<String> section(String heading, Stream<?> items) {
        return Stream.concat(Stream.of(heading + ":"), items.map(item -> "  " + item));
    }

    private static ModelInfo.Port portOf(String name, NDArray array) {
        return new ModelInfo.Port(
                name,
                Optional.of(array.dtype()),
                Optional.of(
                        LongStream.of(array.shape()).mapToObj(String::valueOf).toList()));
    }
}
