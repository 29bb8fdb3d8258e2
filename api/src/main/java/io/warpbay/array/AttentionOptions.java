package io.warpbay.array;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Which keys the queries of {@link NDArray#attention} see. Start from {@link #DEFAULT}.
 *
 * @param causal whether query {@code i} sees only the keys up to {@code i}
 * @param keyMask of the shape [batch, keys] or [keys]: non-zero for a key that is seen, and zero for padding
 * @param bias what is added to the scores, in their type; it broadcasts to [..., queries, keys]
 * @param scale the scores' factor; without one it is {@code 1 / sqrt(depth)}
 * @since 1.1
 */
public record AttentionOptions(
        boolean causal, Optional<NDArray> keyMask, Optional<NDArray> bias, OptionalDouble scale) {
    /** Each query sees all keys. */
    public static final AttentionOptions DEFAULT =
            new AttentionOptions(false, Optional.empty(), Optional.empty(), OptionalDouble.empty());

    /** Returns these options with a causal mask. */
    public AttentionOptions withCausalMask() {
        return new AttentionOptions(true, keyMask, bias, scale);
    }

    /** Returns these options with a mask of padding, such as a tokenizer's attention mask. */
    public AttentionOptions withKeyMask(NDArray mask) {
        return new AttentionOptions(causal, Optional.of(mask), bias, scale);
    }

    /** Returns these options with an additive mask. */
    public AttentionOptions withBias(NDArray added) {
        return new AttentionOptions(causal, keyMask, Optional.of(added), scale);
    }

    /** Returns these options with another factor. */
    public AttentionOptions withScale(double factor) {
        return new AttentionOptions(causal, keyMask, bias, OptionalDouble.of(factor));
    }
}
