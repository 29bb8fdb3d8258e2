package io.warpbay.engine.ops.elementwise;

import io.warpbay.array.NDArray;
import io.warpbay.array.SpecialFunctions;
import io.warpbay.engine.scope.ArrayCore;

/** Implements {@link SpecialFunctions}. */
public interface SpecialOps extends ArrayCore {
    @Override
    default NDArray erf() {
        return apply(Special.ERF);
    }

    @Override
    default NDArray erfc() {
        return apply(Special.ERFC);
    }

    @Override
    default NDArray erfinv() {
        return apply(Special.ERFINV);
    }

    @Override
    default NDArray ndtr() {
        return apply(Special.NDTR);
    }

    @Override
    default NDArray ndtri() {
        return apply(Special.NDTRI);
    }

    @Override
    default NDArray gammaln() {
        return apply(Special.GAMMALN);
    }

    @Override
    default NDArray digamma() {
        return apply(Special.DIGAMMA);
    }

    @Override
    default NDArray expit() {
        return apply(Special.EXPIT);
    }

    @Override
    default NDArray logit() {
        return apply(Special.LOGIT);
    }
}
