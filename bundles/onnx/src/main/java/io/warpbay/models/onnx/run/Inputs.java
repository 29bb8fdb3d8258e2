package io.warpbay.models.onnx.run;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.device.Device;
import io.warpbay.models.onnx.format.Names;
import io.warpbay.onnx.ModelInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks the arrays that a model is given. */
final class Inputs {
    private Inputs() {}

    /** Returns them in the order of the ports. */
    static List<NDArray> checked(List<ModelInfo.Port> ports, Map<String, NDArray> given, Device device) {
        if (!given.keySet().equals(ports.stream().map(ModelInfo.Port::name).collect(Collectors.toSet()))) {
            throw new IllegalArgumentException("The model takes "
                    + Names.printable(
                            ports.stream().map(ModelInfo.Port::name).toList().toString()) + ", but was given "
                    + Names.printable(new TreeSet<>(given.keySet()).toString()));
        }
        return ports.stream()
                .map(port -> checked(port, requireNonNull(given.get(port.name())), device))
                .toList();
    }

    private static NDArray checked(ModelInfo.Port port, NDArray array, Device device) {
        boolean fits = port.shape()
                .map(axes -> axes.size() == array.ndim()
                        && IntStream.range(0, axes.size())
                                .allMatch(axis -> !axes.get(axis).matches("\\d+")
                                        || axes.get(axis).equals(String.valueOf(array.shape()[axis]))))
                .orElse(true);
        if (!fits
                || array.dtype() != port.dtype().orElseThrow()
                || !array.device().id().equals(device.id())) {
            throw new IllegalArgumentException("The model takes " + Names.printable(port.toString()) + " on "
                    + device.id() + ", but was given " + array.dtype() + " " + Arrays.toString(array.shape()) + " on "
                    + array.device().id() + "; use astype, reshape or toDevice");
        }
        return array;
    }
}
