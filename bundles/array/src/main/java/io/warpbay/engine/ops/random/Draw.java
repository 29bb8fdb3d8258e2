package io.warpbay.engine.ops.random;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Philox;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** The random arrays of one seed. They are deferred, so they fuse with what uses them. */
record Draw(ArrayScope scope, long seed) {
    private static final long LOW_HALF = 0xffffffffL;

    static Draw next(ArrayScope scope, RandomGenerator seeds) {
        // A replay would repeat the same numbers.
        scope.refuseInRecording("Drawing random numbers");
        return new Draw(scope, seeds.nextLong());
    }

    /** Returns a function of 64 random bits for each element. */
    NDArray of(long[] shape, UnaryOperator<Node> function) {
        return scope.fromPositions(
                Layout.of(shape),
                position -> function.apply(Node.apply(
                        Op.PHILOX,
                        Node.apply(Op.ADD, position[0].as(DType.UINT64), unsigned(Philox.firstCounter(seed))),
                        unsigned(seed))));
    }

    /** The leading bits make an exact fraction, which unlike a rounded one never reaches one. */
    NDArray uniform(DType type, long[] shape) {
        int digits = switch (type) {
            case BFLOAT16 -> 8;
            case FLOAT16 -> 11;
            case FLOAT32 -> 24;
            default -> 53;
        };
        return of(
                shape,
                bits -> Node.apply(
                        Op.MULTIPLY,
                        Node.apply(Op.RIGHT_SHIFT, bits, unsigned(Long.SIZE - digits))
                                .as(type == DType.FLOAT64 ? DType.INT64 : DType.INT32)
                                .as(type),
                        Node.real(type, Math.scalb(1.0, -digits))));
    }

    /** A fraction of at least 32 more bits than the range has, times the range: no value is favoured by over 2^-32. */
    NDArray integers(long low, long range, long[] shape) {
        return of(shape, bits -> {
            Node carried = unsigned(0);
            List<Node> digits =
                    List.of(lowHalf(Node.apply(Op.PHILOX, bits, unsigned(1))), lowHalf(bits), highHalf(bits));
            for (Node digit : digits.subList(range >>> 32 == 0 ? 1 : 0, 3)) {
                Node lower = Node.apply(
                        Op.ADD, Node.apply(Op.MULTIPLY, digit, unsigned(range & LOW_HALF)), lowHalf(carried));
                Node upper =
                        Node.apply(Op.ADD, Node.apply(Op.MULTIPLY, digit, unsigned(range >>> 32)), highHalf(carried));
                carried = Node.apply(Op.ADD, upper, highHalf(lower));
            }
            return Node.apply(Op.ADD, carried.as(DType.INT64), Node.integer(DType.INT64, low));
        });
    }

    /** Draws from a distribution whose float64 parameters have been checked, and broadcast to the shape. */
    NDArray from(Op distribution, DType type, long[] shape, NDArray... parameters) {
        try (NDArray bits = of(shape, UnaryOperator.identity())) {
            return GraphArray.of(bits)
                    .apply(nodes -> Node.apply(distribution, nodes).as(type), parameters);
        }
    }

    private static Node lowHalf(Node value) {
        return Node.apply(Op.AND, value, unsigned(LOW_HALF));
    }

    private static Node highHalf(Node value) {
        return Node.apply(Op.RIGHT_SHIFT, value, unsigned(32));
    }

    private static Node unsigned(long value) {
        return Node.integer(DType.UINT64, value);
    }
}
