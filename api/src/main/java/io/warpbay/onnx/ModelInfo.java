package io.warpbay.onnx;

import io.warpbay.array.DType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a model takes, gives and is made of.
 *
 * @param inputs those that have no value of their own
 * @param outputs in their order
 * @param operators how often each occurs, by name
 * @param unsupported each operator, attribute or type that keeps it from running
 */
public record ModelInfo(
        List<Port> inputs, List<Port> outputs, Map<String, Integer> operators, List<String> unsupported) {
    /**
     * An input or an output.
     *
     * @param name its name
     * @param dtype its type, if it is an array of one that Warpbay has
     * @param shape if that is stated, a number or a name for each axis; one without either is {@code ?}
     */
    public record Port(String name, Optional<DType> dtype, Optional<List<String>> shape) {
        /** Returns it as {@code x: float32 [batch, 3]}. */
        @Override
        public String toString() {
            return name + ": " + dtype.map(DType::toString).orElse("unsupported")
                    + shape.map(axes -> " " + axes).orElse("");
        }
    }
}
