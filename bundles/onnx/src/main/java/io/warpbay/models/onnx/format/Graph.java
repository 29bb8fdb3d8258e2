package io.warpbay.models.onnx.format;

import io.warpbay.onnx.ModelInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Nodes, each after those whose outputs it takes.
 *
 * @param captured the names that it takes from the graphs around it
 * @param lastUses for each node, the values of this graph's nodes that nothing needs after it
 */
public record Graph(
        List<ModelInfo.Port> inputs,
        List<ModelInfo.Port> outputs,
        List<Tensor> initializers,
        List<Node> nodes,
        Set<String> captured,
        List<List<String>> lastUses) {
    static Graph of(
            List<ModelInfo.Port> inputs, List<ModelInfo.Port> outputs, List<Tensor> initializers, List<Node> nodes) {
        Set<String> given = new HashSet<>(List.of(""));
        inputs.forEach(port -> given.add(port.name()));
        initializers.forEach(tensor -> given.add(tensor.name()));
        Set<String> captured = new TreeSet<>();
        Map<String, Integer> lastUse = new HashMap<>();
        Consumer<String> use = name -> {
            if (!given.contains(name) && !lastUse.containsKey(name)) {
                captured.add(name);
            }
        };
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            for (String name : Stream.concat(
                            node.inputs().stream(), node.subgraphs().flatMap(graph -> graph.captured.stream()))
                    .toList()) {
                use.accept(name);
                lastUse.replace(name, i);
            }
            for (String name : node.outputs()) {
                lastUse.put(name, i);
            }
        }
        outputs.forEach(port -> use.accept(port.name()));
        outputs.forEach(port -> lastUse.remove(port.name()));
        List<List<String>> lastUses = Stream.<List<String>>generate(ArrayList::new)
                .limit(nodes.size())
                .toList();
        lastUse.forEach((name, node) -> lastUses.get(node).add(name));
        return new Graph(inputs, outputs, initializers, nodes, captured, lastUses);
    }

    /** Returns this graph and all within it. */
    public Stream<Graph> all() {
        return Stream.concat(
                Stream.of(this), nodes.stream().flatMap(Node::subgraphs).flatMap(Graph::all));
    }

    /** Returns its own initializers and those in its nodes' attributes. */
    public Stream<Tensor> tensors() {
        return Stream.concat(
                initializers.stream(),
                nodes.stream()
                        .flatMap(node -> node.attributes().values().stream())
                        .flatMap(attribute -> attribute.tensor().stream()));
    }
}
