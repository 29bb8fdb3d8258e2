package io.warpbay.dnn;

/** The functions that follow a layer. */
public enum Activation {
    /** {@code max(x, 0)}. */
    RELU,
    /** {@code 1 / (1 + exp(-x))}. */
    SIGMOID,
    /** {@code tanh(x)}. */
    TANH,
    /** {@code x} if that is positive, else {@code exp(x) - 1}. */
    ELU,
    /** {@code x} times the normal distribution function of {@code x}. */
    GELU,
    /** {@code x * sigmoid(x)}. */
    SILU
}
