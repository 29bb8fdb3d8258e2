package io.warpbay.engine.io;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Axes;
import io.warpbay.internal.memory.Buffers;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Copies between arrays and nested Java arrays. */
public final class NestedArrays {
    private static final Map<Class<?>, Element> ELEMENTS = Map.of(
            boolean.class, new Element((scope, flat) -> scope.array((boolean[]) flat), NDArray::toBooleanArray),
            byte.class, new Element((scope, flat) -> scope.array((byte[]) flat), NDArray::toByteArray),
            short.class, new Element((scope, flat) -> scope.array((short[]) flat), NDArray::toShortArray),
            int.class, new Element((scope, flat) -> scope.array((int[]) flat), NDArray::toIntArray),
            long.class, new Element((scope, flat) -> scope.array((long[]) flat), NDArray::toLongArray),
            float.class, new Element((scope, flat) -> scope.array((float[]) flat), NDArray::toFloatArray),
            double.class, new Element((scope, flat) -> scope.array((double[]) flat), NDArray::toDoubleArray));

    private NestedArrays() {}

    /** Implements {@link Scope#array(Object[])}. */
    public static NDArray read(Scope scope, Object[] nested) {
        List<Class<?>> levels = levelsOf(nested.getClass());
        Class<?> primitive = levels.get(levels.size() - 1);
        long[] shape = new long[levels.size()];
        List<Object> rows = List.of((Object) nested);
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = commonLength(rows, axis);
            rows = axis == shape.length - 1
                    ? rows
                    : rows.stream().flatMap(row -> Stream.of((Object[]) row)).toList();
        }
        long size = Layout.of(shape).size();
        if (size > Buffers.MAX_ELEMENTS) {
            throw new IllegalArgumentException(
                    size + " elements are too many for one copy; fill slices of an empty array");
        }
        Object flat = Array.newInstance(primitive, (int) size);
        int width = (int) shape[shape.length - 1];
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.get(row), 0, flat, row * width, width);
        }
        try (NDArray vector = requireNonNull(ELEMENTS.get(primitive)).upload.apply(scope, flat)) {
            return vector.reshape(shape);
        }
    }

    static <T> T write(NDArray array, Class<T> type) {
        List<Class<?>> levels = levelsOf(type);
        if (levels.size() != array.ndim()) {
            throw new IllegalArgumentException("A " + type.getSimpleName() + " has " + levels.size()
                    + " axes, but the shape is " + Axes.shapesOf(array));
        }
        Class<?> primitive = levels.get(levels.size() - 1);
        Object flat = requireNonNull(ELEMENTS.get(primitive)).download.apply(array);
        int[] shape = LongStream.of(array.shape()).mapToInt(Math::toIntExact).toArray();
        Object nested = Array.newInstance(primitive, shape);
        List<Object> rows = List.of(nested);
        for (int axis = 1; axis < shape.length; axis++) {
            rows = rows.stream().flatMap(row -> Stream.of((Object[]) row)).toList();
        }
        int width = shape[shape.length - 1];
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(flat, row * width, rows.get(row), 0, width);
        }
        return type.cast(nested);
    }

    /** Returns the types of what each level holds. */
    private static List<Class<?>> levelsOf(Class<?> type) {
        List<Class<?>> levels = Stream.<Class<?>>iterate(
                        type.getComponentType(), Objects::nonNull, Class::getComponentType)
                .toList();
        if (levels.isEmpty() || !ELEMENTS.containsKey(levels.get(levels.size() - 1))) {
            throw new IllegalArgumentException(
                    "Expected arrays of primitive numbers or booleans, such as double[][], not "
                            + type.getSimpleName());
        }
        return levels;
    }

    private static int commonLength(List<Object> rows, int axis) {
        int[] lengths = rows.stream()
                .mapToInt(row -> row == null ? -1 : Array.getLength(row))
                .toArray();
        for (int row = 0; row < lengths.length; row++) {
            if (lengths[row] < 0 || lengths[row] != lengths[0]) {
                throw new IllegalArgumentException(
                        "All rows along axis " + axis + " must be equally long, but row " + row
                                + (lengths[row] < 0
                                        ? " is null"
                                        : " has " + lengths[row] + " elements and the first " + lengths[0]));
            }
        }
        return lengths.length == 0 ? 0 : lengths[0];
    }

    private record Element(BiFunction<Scope, Object, NDArray> upload, Function<NDArray, Object> download) {}
}
