package io.warpbay.models.onnx.ops;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.models.onnx.call.Axes;
import io.warpbay.models.onnx.call.Call;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One direction of a recurrent layer, step by step. The inputs' share of the gates is one product for all steps. */
record Recurrence(Call call, int direction, NDArray weights, NDArray bias) {
    private static final String COMMON = " hidden_size layout direction=forward|reverse|bidirectional";

    static void addTo(Operators table) {
        table.family("Recurrent layers");
        table.addSeveral("RNN activations=Tanh" + COMMON, call -> run(call, 1, Recurrence::plain));
        table.addSeveral("GRU linear_before_reset" + COMMON, call -> run(call, 1, Recurrence::gated));
        table.addSeveral("LSTM input_forget=0" + COMMON, call -> run(call, 2, Recurrence::withMemory));
    }

    private List<NDArray> plain(NDArray given, List<NDArray> state) {
        return List.of(given.add(state.get(0).matmul(weights)).add(bias).tanh());
    }

    private List<NDArray> gated(NDArray given, List<NDArray> state) {
        NDArray hidden = state.get(0);
        List<NDArray> inputs = given.split(3, -1);
        List<NDArray> own = hidden.matmul(weights).add(bias).split(3, -1);
        NDArray update = inputs.get(0).add(own.get(0)).expit();
        NDArray reset = inputs.get(1).add(own.get(1)).expit();
        NDArray recalled = call.flag("linear_before_reset", false)
                ? reset.multiply(own.get(2))
                : reset.multiply(hidden)
                        .matmul(weights.split(3, -1).get(2))
                        .add(bias.split(3, -1).get(2));
        return List.of(
                update.rsubtract(1).multiply(inputs.get(2).add(recalled).tanh()).add(update.multiply(hidden)));
    }

    /** The gates are in the order input, output, forget and cell. */
    private List<NDArray> withMemory(NDArray given, List<NDArray> state) {
        List<NDArray> gates = given.add(state.get(0).matmul(weights)).add(bias).split(4, -1);
        NDArray cell = gate(gates, 2, state.get(1))
                .multiply(state.get(1))
                .add(gate(gates, 0, state.get(1)).multiply(gates.get(3).tanh()));
        return List.of(gate(gates, 1, cell).multiply(cell.tanh()), cell);
    }

    private NDArray gate(List<NDArray> gates, int number, NDArray cell) {
        return (call.has(7)
                        ? gates.get(number)
                                .add(call.input(7)
                                        .slice(Index.at(direction))
                                        .split(3, -1)
                                        .get(number)
                                        .multiply(cell))
                        : gates.get(number))
                .expit();
    }

    private static List<NDArray> run(Call call, int states, Step step) {
        boolean isBatchFirst = call.flag("layout", false);
        List<List<NDArray>> directions = IntStream.range(0, (int) Axes.length(call.input(1), 0))
                .mapToObj(direction -> run(call, direction, states, step))
                .toList();
        return IntStream.rangeClosed(0, states)
                .mapToObj(output -> {
                    NDArray both = call.scope()
                            .stack(
                                    -3,
                                    directions.stream()
                                            .map(each -> each.get(output))
                                            .toArray(NDArray[]::new));
                    return isBatchFirst ? both.moveaxis(-2, 0) : both;
                })
                .toList();
    }

    /** Returns all hidden states, and then the last state. */
    private static List<NDArray> run(Call call, int direction, int states, Step step) {
        Scope scope = call.scope();
        int batchAxis = call.flag("layout", false) ? 0 : 1;
        NDArray x = call.input(0).moveaxis(batchAxis, 1);
        Index own = Index.at(direction);
        List<NDArray> biases = (call.has(3)
                        ? call.input(3).slice(own)
                        : scope.zeros(x.dtype(), 2 * Axes.length(call.input(1), 1)))
                .split(2, 0);
        NDArray given = x.matmul(call.input(1).slice(own).transpose())
                .add(biases.get(0))
                .eval();
        Recurrence layer =
                new Recurrence(call, direction, call.input(2).slice(own).transpose(), biases.get(1));
        List<NDArray> state = IntStream.range(5, 5 + states)
                .mapToObj(input -> call.has(input)
                        ? call.input(input).moveaxis(batchAxis, 1).slice(own)
                        : scope.zeros(x.dtype(), Axes.length(x, 1), Axes.length(call.input(2), 2)))
                .toList();
        NDArray all = scope.zeros(
                        x.dtype(),
                        Axes.joined(new long[] {Axes.length(x, 0)}, state.get(0).shape()))
                .eval();
        for (long count = 0; count < Axes.length(x, 0); count++) {
            long time = direction == 1 || call.node().text("direction", "").equals("reverse")
                    ? Axes.length(x, 0) - 1 - count
                    : count;
            List<NDArray> before = state;
            state = scope.compute(() -> {
                NDArray isWithin = call.has(4) ? call.input(4).greater(time).expandDims(1) : scope.ones(DType.BOOL);
                List<NDArray> next = step.apply(layer, given.slice(Index.at(time)), before);
                List<NDArray> kept = IntStream.range(0, states)
                        .mapToObj(i -> isWithin.where(next.get(i), before.get(i)))
                        .toList();
                scope.eval(kept.toArray(new NDArray[0]));
                all.slice(Index.at(time)).assign(isWithin.where(kept.get(0), 0));
                return kept;
            });
            before.forEach(NDArray::close);
        }
        return Stream.concat(Stream.of(all), state.stream()).toList();
    }

    private interface Step {
        List<NDArray> apply(Recurrence layer, NDArray given, List<NDArray> state);
    }
}
