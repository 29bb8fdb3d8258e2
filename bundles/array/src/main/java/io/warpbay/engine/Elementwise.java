package io.warpbay.engine;

import io.warpbay.array.NDArray;
import io.warpbay.engine.graph.Formula;

/** What the element-wise functions are made of. */
interface Elementwise extends NDArray {
    /** Defers a formula over this array and the others, broadcast together. */
    NDArray apply(Formula formula, NDArray... others);
}
