package io.warpbay.devices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.NumPy;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import io.warpbay.text.Embedder;
import io.warpbay.text.EmbeddingOptions;
import io.warpbay.text.TextModels;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real model against what {@code minilm.py} has recorded. */
@Tag("not-emulated")
class MiniLmTest {
    private static final int DIMENSION = 384;

    record Case(String text, int[] tokens) {}

    @OnEveryDevice
    void tokensAndVectorsEqualTheReferences(DeviceKind kind) throws IOException {
        Case[] cases = new ObjectMapper().readValue(open("minilm-texts.json"), Case[].class);
        try (Scope scope = TestScopes.open(kind);
                Embedder embedder = load(scope, EmbeddingOptions.DEFAULT.withTruncation())) {
            assertThat(cases)
                    .hasSize(200)
                    .allSatisfy(each -> assertThat(embedder.tokenize(each.text))
                            .as(each.text)
                            .isEqualTo(each.tokens));
            List<Integer> share = IntStream.range(0, cases.length)
                    .filter(NumPy::isInShare)
                    .boxed()
                    .toList();
            List<float[]> together =
                    embedder.embedAll(share.stream().map(i -> cases[i].text).toList());
            for (int i = 0; i < share.size(); i++) {
                assertThat(together.get(i))
                        .as(cases[share.get(i)].text)
                        .containsExactly(expected(share.get(i)), within(1e-5f));
            }
            IntStream.range(0, 12)
                    .parallel()
                    .forEach(
                            i -> assertThat(embedder.embed(cases[i].text)).containsExactly(expected(i), within(1e-5f)));
        }
    }

    @Test
    void aLongTextIsRefusedUnlessItMayBeCut() throws IOException {
        try (Scope scope = TestScopes.open(DeviceKind.CPU);
                Embedder embedder = load(scope, EmbeddingOptions.DEFAULT.withMaxTokens(8))) {
            assertThat(embedder.embed("word ".repeat(6))).hasSize(DIMENSION);
            assertThatThrownBy(() -> embedder.embedAll(List.of("short", "word ".repeat(7))))
                    .hasMessageContainingAll("index 1 has 9 tokens", "takes 8", "withTruncation");
            assertThatThrownBy(() -> load(scope, EmbeddingOptions.DEFAULT.withMaxTokens(513)))
                    .hasMessageContaining("cannot take 513 tokens");
            embedder.close();
            assertThatThrownBy(() -> embedder.embed("late")).isInstanceOf(IllegalStateException.class);
        }
    }

    private static Embedder load(Scope scope, EmbeddingOptions options) throws IOException {
        try (InputStream model = open("all-minilm-l6-v2.onnx");
                InputStream tokenizer = open("all-minilm-l6-v2-tokenizer.json")) {
            assumeTrue(model != null, "MiniLM's jar is not on the class path");
            return TestScopes.service(TextModels.class).load(scope, model, tokenizer, options);
        }
    }

    private static float[] expected(int text) {
        try (InputStream in = open("minilm-vectors.f32")) {
            float[] vector = new float[DIMENSION];
            ByteBuffer.wrap(in.readAllBytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer()
                    .get(text * DIMENSION, vector);
            return vector;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream open(String resource) {
        return MiniLmTest.class.getResourceAsStream("/" + resource);
    }
}
