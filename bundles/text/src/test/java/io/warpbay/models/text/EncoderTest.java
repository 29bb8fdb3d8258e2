package io.warpbay.models.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.device.MemoryUsage;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.ModelInfo;
import io.warpbay.testkit.TestScopes;
import io.warpbay.text.EmbeddingOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EncoderTest {
    private static final List<int[]> TEXTS = List.of(new int[] {3}, new int[] {2, 4, 12}, new int[] {1, 9});
    private static final EmbeddingOptions RAW = EmbeddingOptions.DEFAULT.withoutNormalization();

    private final Scope scope = TestScopes.open(DeviceKind.CPU);

    @AfterEach
    void close() {
        scope.close();
    }

    @Test
    void poolingLeavesThePaddingOut() {
        assertThat(encode(RAW, rows -> {})).containsExactly(new float[] {3, 4}, new float[] {6, 4}, new float[] {5, 4});
        assertThat(encode(RAW.withPooling(EmbeddingOptions.Pooling.CLS), rows -> {}))
                .containsExactly(new float[] {3, 4}, new float[] {2, 4}, new float[] {1, 4});
        assertThat(encode(EmbeddingOptions.DEFAULT, rows -> {}).get(0))
                .containsExactly(new float[] {0.6f, 0.8f}, within(1e-7f));
    }

    @Test
    void aBatchThatDoesNotFitIsParted() {
        LongConsumer small = rows -> {
            if (rows > 1) {
                throw new OutOfDeviceMemoryException("cpu", rows, new MemoryUsage(0, 0, 0), "");
            }
        };
        assertThat(encode(RAW, small)).map(vector -> vector[0]).containsExactly(3f, 6f, 5f);
        assertThatThrownBy(() -> encode(RAW, rows -> small.accept(2))).isInstanceOf(OutOfDeviceMemoryException.class);
    }

    @Test
    void aFaultIsTriedTwiceMore() {
        assertThat(encode(RAW, failing(2))).hasSize(3);
        assertThatThrownBy(() -> encode(RAW, failing(3))).isInstanceOf(DeviceRestartException.class);
    }

    private static LongConsumer failing(int times) {
        AtomicInteger left = new AtomicInteger(times);
        return rows -> {
            if (left.getAndDecrement() > 0) {
                throw new DeviceRestartException("Lost", null);
            }
        };
    }

    private List<float[]> encode(EmbeddingOptions options, LongConsumer beforeRun) {
        return new Encoder(scope, new Pairs(beforeRun), options).encode(TEXTS, 4);
    }

    /** A token's vector is its number and 4. That of padding is NaN. */
    private record Pairs(LongConsumer beforeRun) implements Model {
        @Override
        public ModelInfo info() {
            return new ModelInfo(
                    Stream.of("input_ids", "attention_mask")
                            .map(name -> new ModelInfo.Port(name, Optional.of(DType.INT32), Optional.empty()))
                            .toList(),
                    List.of(),
                    Map.of(),
                    List.of());
        }

        @Override
        public Map<String, NDArray> run(Map<String, NDArray> inputs) {
            NDArray tokens = inputs.get("input_ids").astype(DType.FLOAT32);
            beforeRun.accept(tokens.shape()[0]);
            return Map.of(
                    "hidden",
                    inputs.get("attention_mask")
                            .expandDims(2)
                            .where(
                                    tokens.scope()
                                            .stack(2, tokens, tokens.onesLike().multiply(4)),
                                    Double.NaN));
        }

        @Override
        public void close() {}
    }
}
