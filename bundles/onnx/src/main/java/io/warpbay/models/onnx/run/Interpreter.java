package io.warpbay.models.onnx.run;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.models.onnx.call.Call;
import io.warpbay.models.onnx.format.Attribute;
import io.warpbay.models.onnx.format.Graph;
import io.warpbay.models.onnx.format.Names;
import io.warpbay.models.onnx.format.Node;
import io.warpbay.models.onnx.format.Tensor;
import io.warpbay.models.onnx.ops.Operators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs graphs node by node, within a block of {@link Scope#compute}. What follows from constants and shapes is folded.
 */
record Interpreter(Weights weights, Plan.Pass pass, Scope scope) {
    /** Returns a graph's outputs, which the caller closes. Its inputs stay open. */
    List<Value> run(Graph graph, List<Optional<Value>> inputs, Function<String, Optional<Value>> outer) {
        Map<String, Optional<Value>> values = new HashMap<>();
        graph.initializers().forEach(tensor -> values.put(tensor.name(), Optional.of(weights.of(tensor))));
        for (int i = 0; i < graph.inputs().size(); i++) {
            values.put(
                    graph.inputs().get(i).name(),
                    i < inputs.size()
                            ? inputs.get(i).map(value -> new Value(value.array(), value.constant(), false))
                            : Optional.empty());
        }
        Function<String, Optional<Value>> lookup = name -> name.isEmpty()
                ? Optional.empty()
                : values.containsKey(name) ? requireNonNull(values.get(name)) : outer.apply(name);
        for (int i = 0; i < graph.nodes().size(); i++) {
            Node node = graph.nodes().get(i);
            List<Value> results = run(node, lookup);
            for (int output = 0; output < results.size(); output++) {
                if (node.gives(output)) {
                    values.put(node.outputs().get(output), Optional.of(results.get(output)));
                } else {
                    results.get(output).close();
                }
            }
            graph.lastUses().get(i).forEach(name -> lookup.apply(name).ifPresent(Value::close));
        }
        List<Value> outputs = graph.outputs().stream()
                .map(port -> lookup.apply(port.name()).orElseThrow().passed(scope))
                .toList();
        graph.nodes()
                .forEach(node ->
                        node.outputs().forEach(name -> lookup.apply(name).ifPresent(Value::close)));
        return outputs;
    }

    private List<Value> run(Node node, Function<String, Optional<Value>> lookup) {
        if (Thread.currentThread().isInterrupted()) {
            throw new WarpbayException("The model's run was interrupted.", new InterruptedException());
        }
        pass.step();
        List<Optional<Value>> inputs = node.inputs().stream().map(lookup).toList();
        try {
            List<Value> results = node.subgraphs().findAny().isPresent()
                    ? new ControlFlow(this, callOn(node, inputs, scope, false), lookup).run()
                    : apply(node, inputs);
            if (IntStream.range(results.size(), node.outputs().size()).anyMatch(node::gives)) {
                throw new IllegalArgumentException("It has only " + results.size() + " outputs in inference");
            }
            pass.gives(results);
            return results;
        } catch (IllegalArgumentException
                | IndexOutOfBoundsException
                | ArithmeticException
                | NoSuchElementException e) {
            throw new IllegalArgumentException(
                    Names.printable(node.operator().isEmpty() ? "A function" : node.operator()) + " for "
                            + Names.quoted(String.join(", ", node.outputs())) + " fails: " + e.getMessage(),
                    e);
        }
    }

    private List<Value> apply(Node node, List<Optional<Value>> inputs) {
        List<Value> given = inputs.stream().flatMap(Optional::stream).toList();
        Optional<Tensor> literal = node.attribute("value")
                .flatMap(Attribute::tensor)
                .filter(any -> node.operator().equals("Constant"));
        if (literal.isPresent()) {
            return List.of(weights.of(literal.get()));
        }
        if (given.stream().allMatch(Value::isOfModel)) {
            return weights.derived(
                    node,
                    () -> new Interpreter(weights, new Plan(weights.store).first(), scope)
                            .fold(node, inputs, weights.store, true));
        }
        if (needsOnlyShapes(node) || given.stream().allMatch(value -> value.constant() != null)) {
            return pass.constants(store -> fold(node, inputs, store, false));
        }
        // Each result gets a handle of its own, since it may be an input itself.
        return scope
                .compute(() -> definitionOf(node).apply(callOn(node, inputs, scope, false)).stream()
                        .map(scope::borrow)
                        .toList())
                .stream()
                .map(Value::of)
                .toList();
    }

    private List<Value> fold(Node node, List<Optional<Value>> inputs, Store store, boolean isOfModel) {
        boolean isOnHost = needsOnlyShapes(node)
                || inputs.stream()
                        .flatMap(Optional::stream)
                        .allMatch(value ->
                                requireNonNull(value.constant()).onHost().isPresent());
        Scope on = isOnHost ? store.host() : scope;
        List<Value> results = new ArrayList<>();
        on.compute(() -> definitionOf(node)
                .apply(callOn(node, inputs, on, isOnHost))
                .forEach(result -> results.add(
                        new Value(null, isOnHost ? store.keep(result) : store.keepOnDevice(result), isOfModel))));
        return results;
    }

    private NodeCall callOn(Node node, List<Optional<Value>> inputs, Scope on, boolean isOnHost) {
        return new NodeCall(node, inputs, on, isOnHost, weights, pass);
    }

    private static boolean needsOnlyShapes(Node node) {
        return node.operator().equals("Shape") || node.operator().equals("Size");
    }

    private static Function<Call, List<NDArray>> definitionOf(Node node) {
        return Operators.named(node.operator()).orElseThrow().definition();
    }
}
