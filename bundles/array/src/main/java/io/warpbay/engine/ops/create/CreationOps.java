package io.warpbay.engine.ops.create;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.expression.Scalars;
import io.warpbay.engine.ops.elementwise.Binary;
import io.warpbay.engine.ops.index.Views;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.array.BackendScope;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.View;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.Consumer;

/** The ways to make an array. All but copies from the host and {@link #empty} are deferred. */
public interface CreationOps extends BackendScope {
    /** Allocates an array, and lets {@code fill} write it. */
    GraphArray create(DType type, Layout layout, Consumer<View> fill);

    /** Defers a formula over operands that broadcast to the layout. */
    GraphArray defer(Layout layout, Formula formula, Handle... operands);

    /** Defers a formula of each element's position in a layout, an int64. */
    GraphArray fromPositions(Layout positions, Formula formula);

    @Override
    default NDArray array(boolean[] values) {
        return scratch(DType.BOOL, values.length).copyFrom(values);
    }

    @Override
    default NDArray array(byte[] values) {
        return scratch(DType.INT8, values.length).copyFrom(values);
    }

    @Override
    default NDArray array(short[] values) {
        return scratch(DType.INT16, values.length).copyFrom(values);
    }

    @Override
    default NDArray array(int[] values) {
        return scratch(DType.INT32, values.length).copyFrom(values);
    }

    @Override
    default NDArray array(long[] values) {
        return scratch(DType.INT64, values.length).copyFrom(values);
    }

    @Override
    default NDArray array(float[] values) {
        return scratch(DType.FLOAT32, values.length).copyFrom(values);
    }

    @Override
    default NDArray array(double[] values) {
        return scratch(DType.FLOAT64, values.length).copyFrom(values);
    }

    @Override
    default NDArray zeros(DType dtype, long... shape) {
        return full(dtype, shape, 0);
    }

    @Override
    default NDArray ones(DType dtype, long... shape) {
        return full(dtype, shape, 1);
    }

    @Override
    default NDArray full(DType dtype, long[] shape, double value) {
        return defer(Layout.of(shape), none -> Scalars.beside(dtype, value).as(dtype));
    }

    @Override
    default NDArray full(DType dtype, long[] shape, long value) {
        return defer(Layout.of(shape), none -> Scalars.beside(dtype, value).as(dtype));
    }

    @Override
    default NDArray arange(long stop) {
        return arange(0, stop, 1);
    }

    @Override
    default NDArray arange(long start, long stop, long step) {
        long count = count(BigDecimal.valueOf(stop).subtract(BigDecimal.valueOf(start)), BigDecimal.valueOf(step));
        return fromPositions(
                Layout.of(count), i -> line(i[0], Node.integer(DType.INT64, start), Node.integer(DType.INT64, step)));
    }

    @Override
    default NDArray arange(double start, double stop, double step) {
        double unit = unitFor(start, stop);
        double steps = (stop / unit - start / unit) / step * unit;
        if (!Double.isFinite(steps)) {
            throw new IllegalArgumentException("No range goes from " + start + " to " + stop + " in steps of " + step
                    + "; the ends must be finite, and the step not zero");
        }
        // The quotient may have underflowed.
        long count = start != stop && (start < stop) == (step > 0) ? (long) Math.max(1, Math.ceil(steps)) : 0;
        return fromPositions(Layout.of(count), i -> line(i[0], start, count > 1 ? step / unit : 0, unit));
    }

    @Override
    default NDArray linspace(double start, double stop, long count) {

        return fromPositions(
                Layout.of(count),
                i -> Node.apply(
                        Op.WHERE,
                        Binary.EQUAL.of(i[0], Node.integer(DType.INT64, Math.max(1, count - 1))),
                        real(stop),
                        divided(i[0], start, stop, count - 1)));
    }

    @Override
    default NDArray linspace(double start, double stop, long count, boolean endpoint) {
        return endpoint
                ? linspace(start, stop, count)
                : fromPositions(Layout.of(count), i -> divided(i[0], start, stop, count));
    }

    @Override
    default NDArray eye(DType dtype, long rows, long columns) {
        return eye(dtype, rows, columns, 0);
    }

    @Override
    default NDArray eye(DType dtype, long rows, long columns, long offset) {
        return fromPositions(
                Views.diagonals(rows, columns),
                i -> Binary.EQUAL.of(i[0], Node.integer(DType.INT64, offset)).as(dtype));
    }

    @Override
    default NDArray fftfreq(long length, double spacing) {
        Node half = Node.integer(DType.INT64, (length + 1) / 2);
        Node step = frequencyStep(length, spacing);
        return fromPositions(
                Layout.of(length),
                i -> Binary.MULTIPLY.of(
                        Node.apply(
                                Op.WHERE,
                                Binary.LESS.of(i[0], half),
                                i[0],
                                Binary.SUBTRACT.of(i[0], Node.integer(DType.INT64, length))),
                        step));
    }

    @Override
    default NDArray rfftfreq(long length, double spacing) {
        Node step = frequencyStep(length, spacing);
        return fromPositions(Layout.of(length / 2 + 1), i -> Binary.MULTIPLY.of(i[0], step));
    }

    private static Node frequencyStep(long length, double spacing) {
        if (length < 1 || spacing == 0) {
            throw new IllegalArgumentException(
                    "A signal needs a sample and a spacing other than zero, but has " + length + " and " + spacing);
        }
        double duration = (double) length * spacing;
        return real(Double.isInfinite(duration) ? 1.0 / length / spacing : 1 / duration);
    }

    private static long count(BigDecimal span, BigDecimal step) {
        if (step.signum() == 0) {
            throw new IllegalArgumentException("A range's step cannot be zero");
        }
        return span.divide(step, 0, RoundingMode.CEILING)
                .max(BigDecimal.ZERO)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    /** Returns what two ends must be divided by for their distance to be finite. */
    private static double unitFor(double start, double stop) {
        return Double.isInfinite(stop - start) ? 2 : 1;
    }

    private static Node divided(Node position, double start, double stop, long parts) {
        double unit = unitFor(start, stop);
        double span = stop / unit - start / unit;
        if (parts > 0 && span != 0 && Math.abs(span / (double) parts) < Double.MIN_NORMAL) {
            return line(Binary.DIVIDE.of(position, real((double) parts)), real(start), real(span));
        }
        return line(position, start, parts > 0 ? span / (double) parts : 0, unit);
    }

    /** The step is in that unit already. */
    private static Node line(Node position, double start, double step, double unit) {
        Node inUnits = line(position, real(start / unit), real(step));
        return unit == 1 ? inUnits : Binary.MULTIPLY.of(inUnits, real(unit));
    }

    private static Node line(Node position, Node start, Node step) {
        return Binary.ADD.of(Binary.MULTIPLY.of(position, step), start);
    }

    private static Node real(double value) {
        return Node.real(DType.FLOAT64, value);
    }
}
