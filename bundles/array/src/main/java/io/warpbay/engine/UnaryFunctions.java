package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.graph.Formula;
import io.warpbay.engine.graph.Node;
import io.warpbay.internal.backend.Parts;

/** The element-wise functions of one array. */
interface UnaryFunctions extends Elementwise {
    @Override
    default NDArray abs() {
        return apply(Unary.ABS);
    }

    @Override
    default NDArray acos() {
        return apply(Unary.ACOS);
    }

    @Override
    default NDArray acosh() {
        return apply(Unary.ACOSH);
    }

    @Override
    default NDArray asin() {
        return apply(Unary.ASIN);
    }

    @Override
    default NDArray asinh() {
        return apply(Unary.ASINH);
    }

    @Override
    default NDArray atan() {
        return apply(Unary.ATAN);
    }

    @Override
    default NDArray atanh() {
        return apply(Unary.ATANH);
    }

    @Override
    default NDArray bitwiseInvert() {
        return apply(Unary.BITWISE_INVERT);
    }

    @Override
    default NDArray ceil() {
        return apply(Unary.CEIL);
    }

    @Override
    default NDArray cos() {
        return apply(Unary.COS);
    }

    @Override
    default NDArray cosh() {
        return apply(Unary.COSH);
    }

    @Override
    default NDArray exp() {
        return apply(Unary.EXP);
    }

    @Override
    default NDArray expm1() {
        return apply(Unary.EXPM1);
    }

    @Override
    default NDArray floor() {
        return apply(Unary.FLOOR);
    }

    @Override
    default NDArray isfinite() {
        return apply(Unary.ISFINITE);
    }

    @Override
    default NDArray isinf() {
        return apply(Unary.ISINF);
    }

    @Override
    default NDArray isnan() {
        return apply(Unary.ISNAN);
    }

    @Override
    default NDArray log() {
        return apply(Unary.LOG);
    }

    @Override
    default NDArray log1p() {
        return apply(Unary.LOG1P);
    }

    @Override
    default NDArray log2() {
        return apply(Unary.LOG2);
    }

    @Override
    default NDArray log10() {
        return apply(Unary.LOG10);
    }

    @Override
    default NDArray logicalNot() {
        return apply(Unary.LOGICAL_NOT);
    }

    @Override
    default NDArray negative() {
        return apply(Unary.NEGATIVE);
    }

    @Override
    default NDArray positive() {
        return apply(Unary.POSITIVE);
    }

    @Override
    default NDArray reciprocal() {
        return apply(Unary.RECIPROCAL);
    }

    @Override
    default NDArray round() {
        return apply(Unary.ROUND);
    }

    @Override
    default NDArray sign() {
        return apply(Unary.SIGN);
    }

    @Override
    default NDArray signbit() {
        return apply(Unary.SIGNBIT);
    }

    @Override
    default NDArray sin() {
        return apply(Unary.SIN);
    }

    @Override
    default NDArray sinh() {
        return apply(Unary.SINH);
    }

    @Override
    default NDArray sqrt() {
        return apply(Unary.SQRT);
    }

    @Override
    default NDArray square() {
        return apply(Unary.SQUARE);
    }

    @Override
    default NDArray tan() {
        return apply(Unary.TAN);
    }

    @Override
    default NDArray tanh() {
        return apply(Unary.TANH);
    }

    @Override
    default NDArray trunc() {
        return apply(Unary.TRUNC);
    }

    @Override
    default NDArray copy() {
        return apply(Formula.IDENTITY);
    }

    @Override
    default NDArray astype(DType dtype) {
        return apply(nodes -> nodes[0].as(dtype));
    }

    @Override
    default NDArray complex(NDArray imag) {
        DType type = dtype().resultType(imag.dtype());
        if (type.isComplex()) {
            throw ComplexFunctions.refusal("complex");
        }
        DType part = Parts.typeOf(type.resultType(DType.COMPLEX64));
        return apply(nodes -> Node.complex(nodes[0].as(part), nodes[1].as(part)), imag);
    }

    @Override
    default NDArray real() {
        return apply(nodes -> nodes[0].real());
    }

    @Override
    default NDArray imag() {
        return apply(nodes -> nodes[0].imaginary());
    }

    @Override
    default NDArray conj() {
        return dtype().isComplex() ? apply(nodes -> Complex.of(nodes[0]).conj().node()) : copy();
    }
}
