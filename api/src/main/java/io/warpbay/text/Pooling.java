package io.warpbay.text;

/**
 * How the vectors of a text's tokens become one. A model's {@code 1_Pooling/config.json} tells which it was trained
 * for.
 */
public enum Pooling {
    /** Their mean, as for MiniLM and E5. */
    MEAN,
    /** That of the first token, as for BGE. */
    CLS
}
