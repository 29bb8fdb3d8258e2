package io.warpbay.springai;

import io.warpbay.text.Embedder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

/**
 * An embedder as Spring AI sees it.
 *
 * @since 1.1
 */
public final class WarpbayEmbeddingModel implements EmbeddingModel {
    private final Embedder embedder;

    /** Takes an embedder, which stays the caller's to close. */
    public WarpbayEmbeddingModel(Embedder embedder) {
        this.embedder = embedder;
    }

    @Override
    public EmbeddingResponse call(EmbeddingRequest request) {
        int wanted = Optional.ofNullable(request.getOptions())
                .map(EmbeddingOptions::getDimensions)
                .orElse(dimensions());
        if (wanted != dimensions()) {
            throw new IllegalArgumentException("The model's vectors have " + dimensions() + " dimensions, not " + wanted
                    + "; leave that option out");
        }
        List<float[]> vectors = embedder.embedAll(request.getInstructions());
        return new EmbeddingResponse(IntStream.range(0, vectors.size())
                .mapToObj(i -> new Embedding(vectors.get(i), i))
                .toList());
    }

    @Override
    public float[] embed(Document document) {
        if (!document.isText()) {
            throw new IllegalArgumentException("The document has no text, and the model embeds nothing else");
        }
        return embedder.embed(getEmbeddingContent(document));
    }

    @Override
    public int dimensions() {
        return embedder.dimension();
    }
}
