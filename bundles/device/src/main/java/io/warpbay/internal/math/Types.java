package io.warpbay.internal.math;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.compiler.layout.Parts;
import java.util.stream.Stream;

/** The types that libraries compute in. */
public final class Types {
    private Types() {}

    /** Returns the type of at least single precision that a type is taken as. */
    public static DType precise(DType type) {
        return type.isFloating() && type.bytes() == 2 ? DType.FLOAT32 : isInexact(type) ? type : DType.FLOAT64;
    }

    /** Returns the type of at least single precision that holds both. */
    public static DType precise(DType a, DType b) {
        DType real = Parts.typeOf(precise(a)) == Parts.typeOf(precise(b)) ? Parts.typeOf(precise(a)) : DType.FLOAT64;
        return a.isComplex() || b.isComplex() ? Parts.complexOf(real) : real;
    }

    /** Tells whether a type is floating-point or complex. */
    public static boolean isInexact(DType type) {
        return type.isFloating() || type.isComplex();
    }

    /** Returns the floating-point or complex type that all the operands of a function have, or refuses them. */
    public static DType common(String function, NDArray... operands) {
        DType type = operands[0].dtype();
        for (NDArray operand : operands) {
            if (operand.dtype() != type || !isInexact(type)) {
                throw new IllegalArgumentException(function + " needs one floating-point type, but got "
                        + Stream.of(operands).map(NDArray::dtype).toList() + "; convert with astype");
            }
        }
        return type;
    }

    /** As {@link #common}, refusing complex operands too. */
    public static DType commonReal(String function, NDArray... operands) {
        if (common(function, operands).isComplex()) {
            throw new IllegalArgumentException(
                    function + " is not defined for complex numbers; take their real() or abs() first");
        }
        return operands[0].dtype();
    }

    /** Returns an array in a type: itself if it has that already, where {@code astype} would copy it. */
    public static NDArray converted(NDArray array, DType type) {
        return array.dtype() == type ? array : array.astype(type);
    }
}
