package io.warpbay.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import io.warpbay.text.Embedder;
import java.util.List;

/**
 * An embedder as LangChain4j sees it.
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
    public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
        return Response.from(
                embedder.embedAll(segments.stream().map(TextSegment::text).toList()).stream()
                        .map(Embedding::from)
                        .toList());
    }

    @Override
    public int dimension() {
        return embedder.dimension();
    }
}
