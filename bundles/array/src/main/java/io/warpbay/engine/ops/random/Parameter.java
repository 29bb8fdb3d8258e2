package io.warpbay.engine.ops.random;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.math.Temporaries;

/** The parameters of distributions, with the values that they may have. */
enum Parameter {
    ALPHA("A gamma distribution's shape parameter", Double.MAX_VALUE, "finite and not negative"),
    MEAN("A Poisson distribution's mean", 1e15, "from 0 to 1e15"),
    TRIALS("The number of trials", 1e15, "a whole number from 0 to 1e15"),
    CHANCE("A trial's chance", 1, "from 0 to 1"),
    WEIGHT("A weight", Double.MAX_VALUE, "finite and not negative");

    private final String subject;
    private final double greatest;
    private final String range;

    Parameter(String subject, double greatest, String range) {
        this.subject = subject;
        this.greatest = greatest;
        this.range = range;
    }

    Node checked(double value) {
        if (!(value >= 0 && value <= greatest)) {
            throw refusal(value);
        }
        return Node.real(DType.FLOAT64, value);
    }

    /** Waits to check the values, and returns a temporary copy of them as float64. */
    NDArray checked(Temporaries temps, NDArray given) {
        NDArray values = temps.borrow(given).astype(DType.FLOAT64);
        NDArray valid = values.greaterEqual(0).logicalAnd(values.lessEqual(greatest));
        if (this == TRIALS) {
            valid = valid.logicalAnd(values.equal(values.floor()));
        }
        if (!valid.all().toBoolean()) {
            throw refusal(
                    values.reshape(-1).slice(Index.at(valid.argmin().toLong())).toDouble());
        }
        return values;
    }

    private IllegalArgumentException refusal(double value) {
        return new IllegalArgumentException(subject + " must be " + range + ", not " + value);
    }
}
