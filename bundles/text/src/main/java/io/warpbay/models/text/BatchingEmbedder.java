package io.warpbay.models.text;

import io.warpbay.text.Embedder;
import io.warpbay.text.EmbeddingOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks the lengths of texts, and sends them to the batches in which they are padded least. */
final class BatchingEmbedder implements Embedder {
    /** The positions of BERT. */
    private static final int USUAL_LENGTH = 512;

    private final Tokenizer tokenizer;
    private final Encoder encoder;
    private final Batcher batcher;
    private final boolean truncates;
    private final int maxTokens;
    private final int dimension;

    BatchingEmbedder(Tokenizer tokenizer, Encoder encoder, EmbeddingOptions options) {
        this.tokenizer = tokenizer;
        this.encoder = encoder;
        batcher = new Batcher(encoder::encode, options);
        truncates = options.truncate();
        maxTokens = options.maxTokens().orElse(tokenizer.maxTokens().orElse(USUAL_LENGTH));
        dimension = tryOut();
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public int maxTokens() {
        return maxTokens;
    }

    @Override
    public int[] tokenize(String text) {
        return tokenizer.tokenize(text);
    }

    @Override
    public float[] embed(String text) {
        int[] tokens = fitted(tokenize(text), "The text");
        return batcher.encode(List.of(tokens), paddedLength(tokens)).get(0);
    }

    @Override
    public List<float[]> embedAll(List<String> texts) {
        List<int[]> tokens = new ArrayList<>();
        texts.forEach(text -> tokens.add(fitted(tokenize(text), "The text at index " + tokens.size())));
        float[][] vectors = new float[tokens.size()][];
        IntStream.range(0, vectors.length)
                .boxed()
                .collect(Collectors.groupingBy(i -> paddedLength(tokens.get(i))))
                .forEach((length, places) -> {
                    for (int first = 0; first < places.size(); first += batcher.mostTexts(length)) {
                        List<Integer> part =
                                places.subList(first, Math.min(places.size(), first + batcher.mostTexts(length)));
                        Iterator<float[]> results = batcher.encode(
                                        part.stream().map(tokens::get).toList(), length)
                                .iterator();
                        part.forEach(place -> vectors[place] = results.next());
                    }
                });
        return List.of(vectors);
    }

    @Override
    public void close() {
        encoder.close();
    }

    /** Returns the dimension. What would fail a later batch, and so other texts, fails the load. */
    private int tryOut() {
        if (maxTokens < 2 || maxTokens > Batcher.MOST_TOKENS) {
            throw new IllegalArgumentException("A text's length must be from 2 to " + Batcher.MOST_TOKENS
                    + " tokens, not " + maxTokens + "; set it with EmbeddingOptions.withMaxTokens");
        }
        try {
            return encoder.encode(List.of(new int[] {tokenizer.start(), tokenizer.greatest()}), maxTokens)
                    .get(0)
                    .length;
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException(
                    "The model cannot take " + maxTokens + " tokens with numbers up to " + tokenizer.greatest()
                            + ". Give it its own tokenizer, or set its length with EmbeddingOptions.withMaxTokens. "
                            + e.getMessage(),
                    e);
        }
    }

    private int[] fitted(int[] tokens, String subject) {
        if (tokens.length <= maxTokens) {
            return tokens;
        }
        if (!truncates) {
            throw new IllegalArgumentException(subject + " has " + tokens.length + " tokens, and the model takes "
                    + maxTokens + ". Split it, or use EmbeddingOptions.withTruncation");
        }
        int[] cut = Arrays.copyOf(tokens, maxTokens);
        cut[maxTokens - 1] = tokenizer.end();
        return cut;
    }

    private int paddedLength(int[] tokens) {
        return Math.min(maxTokens, encoder.paddedLength(tokens.length));
    }
}
