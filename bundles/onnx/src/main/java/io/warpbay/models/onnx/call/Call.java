package io.warpbay.models.onnx.call;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.format.Node;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One run of a node, as its operator sees it. What the operator makes and does not return is freed. */
public interface Call {
    Node node();

    /** Returns where new arrays go. */
    Scope scope();

    /** Tells whether an input is given. */
    boolean has(int input);

    NDArray input(int input);

    /** Returns an input's values, which waits unless they follow from constants and shapes. */
    long[] longs(int input);

    /** As {@link #longs}. */
    double[] doubles(int input);

    /** Returns an input's value, if it has one element that follows from constants and shapes. */
    OptionalDouble scalar(int input);

    /** Returns a table that follows from constants and shapes as a vector, which is made once for a signature. */
    NDArray table(double[] values);

    /** Returns the type for one of ONNX's numbers, in the model's precision. */
    DType typeOf(long code);

    /** Returns the array in an attribute. */
    NDArray tensor(String attribute);

    /** Returns the library that convolves on this device, if there is one. */
    Optional<Dnn> dnn();

    /** Notes that the operator waits for the device, which no compiled function can. */
    void waits();

    default List<NDArray> inputs() {
        return IntStream.range(0, node().inputs().size()).mapToObj(this::input).toList();
    }

    /** Returns an input in at least single precision, if it is real. */
    default NDArray precise(int input) {
        NDArray x = input(input);
        return x.dtype().isFloating() && x.dtype().bytes() == 2 ? x.astype(DType.FLOAT32) : x;
    }

    /** Returns an input of a product, in half precision if the model's float32 is that. */
    default NDArray factor(int input) {
        NDArray x = input(input);
        return x.dtype() == DType.FLOAT32 ? inType(x, single()) : x;
    }

    /** Returns the type that stands for float32. */
    default DType single() {
        return typeOf(1);
    }

    default int integer(String name, int otherwise) {
        return Math.toIntExact(node().integer(name, otherwise));
    }

    default boolean flag(String name, boolean otherwise) {
        return node().integer(name, otherwise ? 1 : 0) != 0;
    }

    /** Returns the attribute {@code axis} of the first input, counted from its first. */
    default int axis(int otherwise) {
        int axis = integer("axis", otherwise);
        return axis < 0 ? axis + input(0).ndim() : axis;
    }

    /** Returns the integers that later opsets take as an input, and earlier ones as an attribute. */
    default long[] longs(int input, String attribute) {
        return has(input)
                ? longs(input)
                : node().integers(attribute).stream().mapToLong(Long::longValue).toArray();
    }

    /** Returns an attribute's integers, or so many of one value. */
    default long[] longs(String attribute, int count, long otherwise) {
        long[] given = longs(Integer.MAX_VALUE, attribute);
        return given.length > 0
                ? given
                : LongStream.generate(() -> otherwise).limit(count).toArray();
    }

    /** Converts an array, unless it has the type. */
    static NDArray inType(NDArray array, DType type) {
        return array.dtype() == type ? array : array.astype(type);
    }
}
