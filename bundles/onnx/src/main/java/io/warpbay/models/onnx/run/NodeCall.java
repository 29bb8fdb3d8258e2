package io.warpbay.models.onnx.run;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.call.Call;
import io.warpbay.models.onnx.format.Attribute;
import io.warpbay.models.onnx.format.Node;
import io.warpbay.models.onnx.format.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Gives an operator a node's inputs: on the device, or on the host where they are all small constants. */
record NodeCall(Node node, List<Optional<Value>> values, Scope scope, boolean isOnHost, Weights weights, Plan.Pass pass)
        implements Call {
    @Override
    public boolean has(int input) {
        return input < values.size() && values.get(input).isPresent();
    }

    @Override
    public NDArray input(int input) {
        return arrayOf(value(input));
    }

    @Override
    public long[] longs(int input) {
        return constant(input).map(Constant::longs).orElseGet(() -> read(input).toLongArray());
    }

    @Override
    public double[] doubles(int input) {
        return constant(input)
                .map(Constant::doubles)
                .orElseGet(() -> read(input).toDoubleArray());
    }

    @Override
    public OptionalDouble scalar(int input) {
        return constant(input)
                        .flatMap(Constant::onHost)
                        .filter(array -> array.size() == 1)
                        .isPresent()
                ? OptionalDouble.of(
                        isOnHost
                                ? doubles(input)[0]
                                : weights.store.narrowed(
                                        doubles(input)[0], input(input).dtype()))
                : OptionalDouble.empty();
    }

    @Override
    public NDArray table(double[] table) {
        return isOnHost
                ? scope.array(table)
                : pass.constants(store ->
                                List.of(new Value(null, store.keep(store.host().array(table)), false)))
                        .get(0)
                        .onDevice();
    }

    @Override
    public DType typeOf(long code) {
        DType type = Tensor.typeOf(code).orElseThrow(() -> new IllegalArgumentException("It names no type"));
        return isOnHost ? type : weights.store.inPrecision(type);
    }

    @Override
    public NDArray tensor(String attribute) {
        return arrayOf(
                weights.of(node.attribute(attribute).flatMap(Attribute::tensor).orElseThrow()));
    }

    @Override
    public Optional<Dnn> dnn() {
        return isOnHost ? Optional.empty() : weights.dnn.get();
    }

    @Override
    public void waits() {
        if (values.stream().flatMap(Optional::stream).anyMatch(value -> value.constant() == null)) {
            pass.readsValues();
        }
    }

    /** On the host, an array of the device is only asked for its shape. */
    private NDArray arrayOf(Value value) {
        return Optional.ofNullable(value.constant())
                .filter(any -> isOnHost)
                .flatMap(Constant::onHost)
                .orElseGet(value::onDevice);
    }

    private NDArray read(int input) {
        pass.readsValues();
        return input(input);
    }

    private Optional<Constant> constant(int input) {
        return Optional.ofNullable(value(input).constant());
    }

    private Value value(int input) {
        if (!has(input)) {
            throw new IllegalArgumentException("It lacks input " + (input + 1));
        }
        return values.get(input).orElseThrow();
    }
}
