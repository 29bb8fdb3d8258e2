package io.warpbay.models.onnx.run;

import io.warpbay.models.onnx.format.Graph;
import io.warpbay.models.onnx.format.Names;
import io.warpbay.models.onnx.format.Node;
import io.warpbay.models.onnx.format.Tensor;
import io.warpbay.models.onnx.ops.Operator;
import io.warpbay.models.onnx.ops.Operators;
import io.warpbay.onnx.ModelInfo;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells what a model needs and Warpbay lacks. */
final class Support {
    private Support() {}

    static ModelInfo describe(Graph graph) {
        List<Node> nodes = graph.all()
                .flatMap(each -> each.nodes().stream())
                .filter(node -> !node.operator().equals(Node.CALL))
                .toList();
        Stream<String> types = Stream.concat(
                Stream.concat(graph.inputs().stream(), graph.outputs().stream())
                        .filter(port -> port.dtype().isEmpty())
                        .map(port -> "the type of " + Names.quoted(port.name())),
                graph.all()
                        .flatMap(Graph::tensors)
                        .map(Tensor::typeCode)
                        .filter(code -> Tensor.typeOf(code).isEmpty())
                        .map(code -> "values of ONNX's type " + code));
        Map<String, Integer> counts = new TreeMap<>();
        nodes.forEach(node -> counts.merge(Names.printable(node.operator()), 1, Integer::sum));
        return new ModelInfo(
                graph.inputs(),
                graph.outputs(),
                Collections.unmodifiableMap(counts),
                Stream.of(nodes.stream().flatMap(Support::lacksFor), types, training(graph, nodes))
                        .flatMap(Function.identity())
                        .distinct()
                        .sorted()
                        .toList());
    }

    /** Exporters give a constant false for inference. */
    private static Stream<String> training(Graph graph, List<Node> nodes) {
        Set<String> inputs = graph.inputs().stream().map(ModelInfo.Port::name).collect(Collectors.toSet());
        return nodes.stream()
                .filter(node -> node.operator().equals("Dropout")
                        ? node.inputs().stream().skip(2).anyMatch(inputs::contains)
                        : node.operator().equals("BatchNormalization") && node.gives(1))
                .map(node -> node.operator() + " for training");
    }

    private static Stream<String> lacksFor(Node node) {
        Optional<Operator> operator = Operators.named(node.operator());
        if (operator.isEmpty()) {
            return Stream.of(Names.printable(node.operator()));
        }
        if (node.opset() < Operator.FIRST_OPSET || node.opset() > Operator.LAST_OPSET) {
            return Stream.of(
                    "opset " + node.opset() + ", outside " + Operator.FIRST_OPSET + " to " + Operator.LAST_OPSET);
        }
        return operator.get().lacksFor(node);
    }
}
