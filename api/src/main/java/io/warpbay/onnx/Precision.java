package io.warpbay.onnx;

/** In which type a model's float32 values are stored and computed. */
public enum Precision {
    /** As the model has them. */
    EXACT,
    /** As float16, which keeps three digits and nothing above 65,504. Inputs and outputs keep their types. */
    HALF
}
