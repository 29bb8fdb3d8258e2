package io.warpbay.curand;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.math.Temporaries;
import io.warpbay.internal.math.Types;
import io.warpbay.random.RandomArrays;
import java.util.random.RandomGenerator;

/** Random arrays of any type and length, on top of cuRAND's generator. */
final class Distributions implements RandomArrays {
    private static final long LOW_HALF = 0xffffffffL;

    private final Generator device;

    Distributions(Generator device) {
        this.device = device;
    }

    // The leading bits make an exact fraction, which unlike a rounded one never reaches one.
    @Override
    public NDArray uniform(Scope scope, RandomGenerator seeds, DType dtype, long... shape) {
        int digits = switch (real(dtype)) {
            case BFLOAT16 -> 8;
            case FLOAT16 -> 11;
            case FLOAT32 -> 24;
            default -> 53;
        };
        try (Temporaries temps = Temporaries.in(scope)) {
            NDArray bits = draw(temps, seeds.nextLong(), dtype == DType.FLOAT64 ? DType.UINT64 : DType.UINT32, shape);
            return temps.keep(bits.bitwiseRightShift(bits.dtype().bytes() * Byte.SIZE - digits)
                    .astype(dtype)
                    .multiply(Math.scalb(1.0, -digits)));
        }
    }

    @Override
    public NDArray normal(Scope scope, RandomGenerator seeds, DType dtype, long... shape) {
        try (Temporaries temps = Temporaries.in(scope)) {
            return temps.keep(temps.borrow(draw(temps, seeds.nextLong(), Types.precise(real(dtype)), shape), dtype));
        }
    }

    // A fraction of 96 bits times the range, rounded down. No value is favoured by more than 2^-32.
    @Override
    public NDArray integers(Scope scope, RandomGenerator seeds, long low, long high, long... shape) {
        if (low >= high) {
            throw new IllegalArgumentException(
                    "No integer lies from " + low + " up to " + high + "; the upper end is left out");
        }
        long range = high - low;
        try (Temporaries temps = Temporaries.in(scope)) {
            NDArray digits = draw(
                    temps, seeds.nextLong(), DType.UINT32, 3, Layout.of(shape).size());
            NDArray carried = temps.scope().zeros(DType.UINT64);
            for (int place = 0; place < 3; place++) {
                NDArray digit = digits.slice(Index.at(place)).astype(DType.UINT64);
                NDArray lower = digit.multiply(range & LOW_HALF).add(carried.bitwiseAnd(LOW_HALF));
                carried = digit.multiply(range >>> 32)
                        .add(carried.bitwiseRightShift(32))
                        .add(lower.bitwiseRightShift(32));
            }
            return temps.keep(carried.astype(DType.INT64).add(low).eval().reshape(shape));
        }
    }

    private NDArray draw(Temporaries temps, long seed, DType type, long... shape) {
        long size = Layout.of(shape).size();
        NDArray pairs = temps.scratch(type, size + size % 2);
        if (size > 0) {
            device.fill(pairs, seed);
        }
        return pairs.slice(Index.to(size)).reshape(shape);
    }

    private static DType real(DType type) {
        if (!type.isFloating()) {
            throw new IllegalArgumentException("This distribution needs a real floating-point type, not " + type
                    + "; for whole numbers, use integers");
        }
        return type;
    }

    /** The source of randomness. */
    interface Generator {
        /**
         * Fills a vector of even length: uint32 and uint64 with random bits, float32 and float64 with standard normal
         * values.
         */
        void fill(NDArray target, long seed);
    }
}
