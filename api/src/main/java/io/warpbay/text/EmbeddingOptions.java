package io.warpbay.text;

import io.warpbay.onnx.Precision;
import java.time.Duration;
import java.util.OptionalInt;

/**
 * How texts are embedded. Start from {@link #DEFAULT}.
 *
 * @param pooling how the tokens' vectors become one
 * @param normalize whether vectors are scaled to the length 1
 * @param precision in which the model runs
 * @param maxTokens the most tokens of a text; without it, the length that the tokenizer's file states, or else 512
 * @param truncate whether a longer text loses its end, rather than being refused
 * @param maxBatch the most texts that the model gets at once
 * @param maxQueued the most texts that wait
 * @param maxWait how long a text may wait for its batch to begin
 */
public record EmbeddingOptions(
        Pooling pooling,
        boolean normalize,
        Precision precision,
        OptionalInt maxTokens,
        boolean truncate,
        int maxBatch,
        int maxQueued,
        Duration maxWait) {
    /**
     * The normalised mean in full precision, with no truncation. Batches have up to 64 texts, and 4,096 wait up to 30
     * seconds.
     */
    public static final EmbeddingOptions DEFAULT = new EmbeddingOptions(
            Pooling.MEAN, true, Precision.EXACT, OptionalInt.empty(), false, 64, 4096, Duration.ofSeconds(30));

    /** Checks the limits. */
    public EmbeddingOptions {
        if (maxTokens.orElse(1) < 1 || maxBatch < 1 || maxQueued < 1 || maxWait.isNegative()) {
            throw new IllegalArgumentException(
                    "The limits on tokens, a batch and the queue must be at least 1, and the wait must not be negative");
        }
    }

    /** Returns these options with another pooling. */
    public EmbeddingOptions withPooling(Pooling other) {
        return new EmbeddingOptions(other, normalize, precision, maxTokens, truncate, maxBatch, maxQueued, maxWait);
    }

    /** Returns these options with vectors as they are pooled. */
    public EmbeddingOptions withoutNormalization() {
        return new EmbeddingOptions(pooling, false, precision, maxTokens, truncate, maxBatch, maxQueued, maxWait);
    }

    /** Returns these options with another precision. */
    public EmbeddingOptions withPrecision(Precision other) {
        return new EmbeddingOptions(pooling, normalize, other, maxTokens, truncate, maxBatch, maxQueued, maxWait);
    }

    /** Returns these options with another length, which the model must be able to take. */
    public EmbeddingOptions withMaxTokens(int tokens) {
        return new EmbeddingOptions(
                pooling, normalize, precision, OptionalInt.of(tokens), truncate, maxBatch, maxQueued, maxWait);
    }

    /** Returns these options with long texts cut. */
    public EmbeddingOptions withTruncation() {
        return new EmbeddingOptions(pooling, normalize, precision, maxTokens, true, maxBatch, maxQueued, maxWait);
    }

    /** Returns these options with another limit on a batch. */
    public EmbeddingOptions withMaxBatch(int texts) {
        return new EmbeddingOptions(pooling, normalize, precision, maxTokens, truncate, texts, maxQueued, maxWait);
    }

    /** Returns these options with other limits on the queue. */
    public EmbeddingOptions withQueue(int texts, Duration wait) {
        return new EmbeddingOptions(pooling, normalize, precision, maxTokens, truncate, maxBatch, texts, wait);
    }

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
}
