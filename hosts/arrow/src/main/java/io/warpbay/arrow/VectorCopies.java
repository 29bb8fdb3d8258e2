package io.warpbay.arrow;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;

/** Copies straight from and to a vector's buffers. The caller frees the temporaries. */
final class VectorCopies {
    /** A buffer has less than 2 GiB. */
    private static final int MOST_ELEMENTS_AT_ONCE = 1 << 26;

    private VectorCopies() {}

    static NDArray read(Scope scope, FieldVector vector, String name, long count) {
        if (count > vector.getValueCount() || count > vector.getValueCapacity()) {
            throw new IllegalArgumentException(
                    "The column '" + name + "' is damaged: it has no room for its " + count + " values");
        }
        NDArray values;
        if (vector instanceof FixedSizeListVector lists) {
            NDArray items = read(scope, lists.getDataVector(), name, count * lists.getListSize());
            values = items.reshape(LongStream.concat(
                            LongStream.of(count, lists.getListSize()),
                            LongStream.of(items.shape()).skip(1))
                    .toArray());
        } else {
            DType type = ArrowTypes.of(vector.getField())
                    .orElseThrow(() -> new IllegalArgumentException("The column '" + name
                            + "' holds no plain numbers, but "
                            + (vector.getField().getDictionary() == null
                                    ? vector.getField().getType()
                                    : "a dictionary") + "; name only the numeric columns"));
            values = type == DType.BOOL
                    ? bits(scope, vector.getDataBuffer(), count)
                    : numbers(scope, vector.getDataBuffer(), type, count);
        }
        if (vector.getNullCount() == 0) {
            return values;
        }
        if (!values.dtype().isFloating()) {
            throw new IllegalArgumentException("The column '" + name + "' has nulls, which " + values.dtype()
                    + " cannot hold; fill them, or cast it to a floating-point type");
        }
        return bits(scope, vector.getValidityBuffer(), count)
                .where(values.moveaxis(0, -1), Double.NaN)
                .moveaxis(-1, 0)
                .copy()
                .eval();
    }

    static void write(NDArray flat, FieldVector vector, int count) {
        if (vector instanceof FixedSizeListVector lists) {
            write(flat, lists.getDataVector(), count * lists.getListSize());
        } else if (vector instanceof BitVector bits) {
            boolean[] values = flat.toBooleanArray();
            IntStream.range(0, count).forEach(i -> bits.set(i, values[i] ? 1 : 0));
        } else {
            forEachPart(flat, vector.getDataBuffer(), NDArray::copyTo);
        }
        vector.getValidityBuffer().setOne(0L, (count + Byte.SIZE - 1L) / Byte.SIZE);
        vector.setValueCount(count);
    }

    private static NDArray numbers(Scope scope, ArrowBuf buffer, DType type, long count) {
        NDArray values = scope.empty(type, count);
        forEachPart(values, buffer, NDArray::copyFrom);
        return values;
    }

    private static NDArray bits(Scope scope, ArrowBuf buffer, long count) {
        NDArray bytes = numbers(scope, buffer, DType.UINT8, (count + Byte.SIZE - 1) / Byte.SIZE);
        return bytes.expandDims(1)
                .bitwiseRightShift(scope.arange(Byte.SIZE))
                .bitwiseAnd(1)
                .reshape(-1)
                .slice(Index.to(count))
                .astype(DType.BOOL)
                .eval();
    }

    private static void forEachPart(NDArray vector, ArrowBuf buffer, BiConsumer<NDArray, ByteBuffer> copy) {
        int width = vector.dtype().bytes();
        // Arrow's own checks of bounds can be turned off.
        if (vector.size() * width > buffer.capacity()) {
            throw new IllegalArgumentException(
                    "A column is damaged: " + vector.size() + " values do not fit its " + buffer.capacity() + " bytes");
        }
        for (long start = 0; start < vector.size(); start += MOST_ELEMENTS_AT_ONCE) {
            NDArray part = vector.slice(Index.range(start, start + MOST_ELEMENTS_AT_ONCE));
            copy.accept(
                    part,
                    buffer.nioBuffer(start * width, (int) part.size() * width).order(ByteOrder.nativeOrder()));
        }
    }
}
