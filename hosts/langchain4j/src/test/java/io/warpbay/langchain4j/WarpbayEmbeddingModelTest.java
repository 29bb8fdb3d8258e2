package io.warpbay.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.request.EmbeddingRequest;
import io.warpbay.text.Embedder;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarpbayEmbeddingModelTest {
    private final EmbeddingModel model = new WarpbayEmbeddingModel(new Letters());

    @Test
    void eachWayOfAskingGivesTheVectorsInOrder() {
        assertThat(model.dimension()).isEqualTo(2);
        assertThat(model.embed("abc").content().vector()).containsExactly(3, 'a');
        assertThat(model.embedAll(List.of(TextSegment.from("bb"), TextSegment.from("c")))
                        .content())
                .map(Embedding::vector)
                .containsExactly(new float[] {2, 'b'}, new float[] {1, 'c'});
        assertThat(model.embed(EmbeddingRequest.builder().input("de").build()).embeddings())
                .map(Embedding::vector)
                .containsExactly(new float[] {2, 'd'});
    }

    /** A text's vector is its length and its first letter. */
    private static final class Letters implements Embedder {
        @Override
        public int dimension() {
            return 2;
        }

        @Override
        public int maxTokens() {
            return Integer.MAX_VALUE;
        }

        @Override
        public int[] tokenize(String text) {
            return text.chars().toArray();
        }

        @Override
        public float[] embed(String text) {
            return new float[] {text.length(), text.charAt(0)};
        }

        @Override
        public List<float[]> embedAll(List<String> texts) {
            return texts.stream().map(this::embed).toList();
        }

        @Override
        public void close() {}
    }
}
