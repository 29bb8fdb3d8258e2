package io.warpbay.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.text.Embedder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.embedding.EmbeddingRequest;

class WarpbayEmbeddingModelTest {
    private final EmbeddingModel model = new WarpbayEmbeddingModel(new Letters());

    @Test
    void eachWayOfAskingGivesTheVectorsInOrder() {
        assertThat(model.dimensions()).isEqualTo(2);
        assertThat(model.embed("abc")).containsExactly(3, 'a');
        assertThat(model.embed(new Document("de", Map.of("author", "x")))).containsExactly(2, 'd');
        assertThat(model.embed(List.of("bb", "c"))).containsExactly(new float[] {2, 'b'}, new float[] {1, 'c'});
        assertThat(model.embedForResponse(List.of("bb", "c")).getResults())
                .map(Embedding::getIndex)
                .containsExactly(0, 1);
    }

    @Test
    void otherDimensionsAreRefused() {
        assertThatThrownBy(() -> model.call(new EmbeddingRequest(
                        List.of("a"), EmbeddingOptions.builder().dimensions(1).build())))
                .hasMessageContaining("have 2 dimensions, not 1");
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
