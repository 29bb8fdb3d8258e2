package io.warpbay.models.onnx.run;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.models.onnx.format.Graph;
import io.warpbay.models.onnx.format.Node;
import io.warpbay.onnx.ModelInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a node that has graphs of its own. A condition that follows from constants and shapes needs no wait. */
record ControlFlow(Interpreter interpreter, NodeCall call, Function<String, Optional<Value>> lookup) {
    List<Value> run() {
        Node node = call.node();
        return switch (node.operator()) {
            case "If" ->
                interpreter.run(node.graph(call.longs(0)[0] != 0 ? "then_branch" : "else_branch"), List.of(), lookup);
            case "Loop" -> loop(node.graph("body"));
            case "Scan" -> scan(node.graph("body"));
            default -> interpreter.run(node.graph("body"), call.values(), lookup);
        };
    }

    private List<Value> loop(Graph body) {
        long rounds = call.has(0) ? call.longs(0)[0] : Long.MAX_VALUE;
        List<Value> state = new ArrayList<>(List.of(call.has(1) ? passed(1) : constant(DType.BOOL, 1)));
        IntStream.range(2, call.values().size()).forEach(input -> state.add(passed(input)));
        List<List<Value>> collected = new ArrayList<>();
        for (long round = 0; round < rounds && (!call.has(1) || isTrue(state.get(0))); round++) {
            collected.add(advance(
                    body,
                    Stream.concat(Stream.of(constant(DType.INT64, round)), state.stream())
                            .toList(),
                    state));
        }
        state.remove(0).close();
        int first = 1 + state.size();
        IntStream.range(first, body.outputs().size())
                .forEach(output -> state.add(stacked(
                        collected, output - first, 0, false, body.outputs().get(output))));
        return state;
    }

    private List<Value> scan(Graph body) {
        int scanned = call.integer("num_scan_inputs", 1);
        int states = call.values().size() - scanned;
        long[] axes = call.longs("scan_input_axes", scanned, 0);
        long[] backward = call.longs("scan_input_directions", scanned, 0);
        List<NDArray> sequences = IntStream.range(0, scanned)
                .mapToObj(i -> call.scope()
                        .compute(() -> call.input(states + i)
                                .moveaxis((int) axes[i], 0)
                                .slice(Index.all().by(backward[i] == 0 ? 1 : -1))))
                .toList();
        List<Value> state =
                IntStream.range(0, states).mapToObj(this::passed).collect(Collectors.toCollection(ArrayList::new));
        List<List<Value>> collected = new ArrayList<>();
        for (long round = 0; round < sequences.get(0).shape()[0]; round++) {
            Index at = Index.at(round);
            List<Value> items = sequences.stream()
                    .map(sequence -> Value.of(sequence.slice(at)))
                    .toList();
            collected.add(
                    advance(body, Stream.concat(state.stream(), items.stream()).toList(), state));
            items.forEach(Value::close);
        }
        sequences.forEach(NDArray::close);
        int results = body.outputs().size() - states;
        for (int i = 0; i < results; i++) {
            state.add(stacked(
                    collected,
                    i,
                    (int) call.longs("scan_output_axes", results, 0)[i],
                    call.longs("scan_output_directions", results, 0)[i] != 0,
                    body.outputs().get(states + i)));
        }
        return state;
    }

    /** Replaces the state by the body's first outputs, and returns the others. */
    private List<Value> advance(Graph body, List<Value> inputs, List<Value> state) {
        List<Value> outputs =
                interpreter.run(body, inputs.stream().map(Optional::of).toList(), lookup);
        call.scope()
                .eval(outputs.stream()
                        .flatMap(value -> Stream.ofNullable(value.array()))
                        .toArray(NDArray[]::new));
        for (int i = 0; i < state.size(); i++) {
            state.set(i, outputs.get(i)).close();
        }
        return outputs.subList(state.size(), outputs.size());
    }

    /** Without a round, only the body's declaration tells the type and the shape. */
    private Value stacked(List<List<Value>> rounds, int output, int axis, boolean backward, ModelInfo.Port declared) {
        Scope scope = call.scope();
        if (rounds.isEmpty()) {
            long[] shape = Stream.concat(Stream.of("0"), declared.shape().orElse(List.of()).stream())
                    .mapToLong(length -> length.matches("\\d+") ? Long.parseLong(length) : 0)
                    .toArray();
            return Value.of(scope.zeros(
                    interpreter.weights().store.inPrecision(declared.dtype().orElse(DType.FLOAT32)), shape));
        }
        NDArray all = scope.compute(() -> scope.stack(
                        0,
                        rounds.stream()
                                .map(round -> round.get(output).onDevice())
                                .toArray(NDArray[]::new))
                .slice(Index.all().by(backward ? -1 : 1))
                .moveaxis(0, axis));
        rounds.forEach(round -> round.get(output).close());
        return Value.of(all);
    }

    private boolean isTrue(Value condition) {
        return new NodeCall(
                                call.node(),
                                List.of(Optional.of(condition)),
                                call.scope(),
                                false,
                                call.weights(),
                                call.pass())
                        .longs(0)[0]
                != 0;
    }

    private Value passed(int input) {
        return call.values().get(input).orElseThrow().passed(call.scope());
    }

    private Value constant(DType type, long value) {
        return call.pass()
                .constants(store ->
                        List.of(new Value(null, store.keep(store.host().full(type, new long[0], value)), false)))
                .get(0);
    }
}
