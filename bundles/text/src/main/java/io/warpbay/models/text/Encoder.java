package io.warpbay.models.text;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.ModelInfo;
import io.warpbay.onnx.UnsupportedModelException;
import io.warpbay.text.EmbeddingOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the model on a batch of tokenized texts, and pools its output. */
final class Encoder implements AutoCloseable {
    private static final String TOKENS = "input_ids";
    private static final String MASK = "attention_mask";
    private static final String SEGMENTS = "token_type_ids";
    private static final int SHORTEST = 16;
    private static final int MOST_ATTEMPTS = 3;

    /** PyTorch's floor for the length by which a vector is divided. */
    private static final double LEAST_NORM = 1e-12;

    private final Scope scope;
    private final Model model;
    private final EmbeddingOptions options;

    Encoder(Scope scope, Model model, EmbeddingOptions options) {
        Set<String> names =
                model.info().inputs().stream().map(ModelInfo.Port::name).collect(Collectors.toSet());
        if (!names.equals(Set.of(TOKENS, MASK)) && !names.equals(Set.of(TOKENS, MASK, SEGMENTS))) {
            throw new UnsupportedModelException("A sentence model takes " + TOKENS + ", " + MASK + " and perhaps "
                    + SEGMENTS + ", and this one does not. Run it with OnnxModels.");
        }
        if (model.info().inputs().stream()
                .flatMap(port -> port.shape().orElse(List.of()).stream())
                .anyMatch(axis -> axis.matches("\\d+"))) {
            throw new UnsupportedModelException(
                    "The model takes batches or texts of one size only. Export it with dynamic axes.");
        }
        this.scope = scope;
        this.model = model;
        this.options = options;
    }

    /**
     * Returns the length that a text is padded to. A GPU replays each shape from its own graph, so it gets few shapes.
     * The CPU would only spend time on the padding.
     */
    int paddedLength(int tokens) {
        return isOnGpu() ? Math.max(SHORTEST, Integer.highestOneBit(2 * tokens - 1)) : (tokens + 3) / 4 * 4;
    }

    /** Returns a vector for each text. None has more tokens than the length. */
    List<float[]> encode(List<int[]> texts, int length) {
        try {
            return encodeAtOnce(texts, length);
        } catch (OutOfDeviceMemoryException e) {
            if (texts.size() == 1) {
                throw e;
            }
            // No text may fail because of its neighbours.
            int half = texts.size() / 2;
            return Stream.of(texts.subList(0, half), texts.subList(half, texts.size()))
                    .flatMap(part -> encode(part, length).stream())
                    .toList();
        }
    }

    @Override
    public void close() {
        model.close();
    }

    private List<float[]> encodeAtOnce(List<int[]> texts, int length) {
        for (int attempt = 1; ; attempt++) {
            try (Scope batch = scope.openScope()) {
                NDArray vectors = batch.compute(() -> run(batch, texts, length));
                int width = (int) vectors.shape()[1];
                float[] all = vectors.toFloatArray();
                return IntStream.range(0, texts.size())
                        .mapToObj(row -> Arrays.copyOfRange(all, row * width, (row + 1) * width))
                        .toList();
            } catch (DeviceRestartException e) {
                // The weights are frozen, and so the next worker has them.
                if (attempt == MOST_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private NDArray run(Scope batch, List<int[]> texts, int length) {
        // Rows that only fill the batch repeat the last text.
        List<int[]> rows = IntStream.range(0, paddedCount(texts.size()))
                .mapToObj(row -> texts.get(Math.min(row, texts.size() - 1)))
                .toList();
        Map<String, NDArray> inputs = new HashMap<>();
        for (ModelInfo.Port port : model.info().inputs()) {
            IntBinaryOperator value =
                    (row, place) -> place >= rows.get(row).length || port.name().equals(SEGMENTS)
                            ? 0
                            : port.name().equals(MASK) ? 1 : rows.get(row)[place];
            NDArray values = batch.array(IntStream.range(0, rows.size() * length)
                            .mapToLong(i -> value.applyAsInt(i / length, i % length))
                            .toArray())
                    .reshape(rows.size(), length);
            inputs.put(
                    port.name(),
                    port.dtype().orElseThrow() == DType.INT64
                            ? values
                            : values.astype(port.dtype().orElseThrow()));
        }
        NDArray hidden = model.run(inputs).values().iterator().next();
        if (hidden.ndim() != 3 || hidden.shape()[1] != length) {
            throw new UnsupportedModelException(
                    "The model's first output has the shape " + Arrays.toString(hidden.shape())
                            + ", and no vector for each token. Export it for feature extraction.");
        }
        NDArray pooled = pooled(
                hidden.astype(DType.FLOAT32), requireNonNull(inputs.get(MASK)).expandDims(2));
        return options.normalize()
                ? pooled.divide(pooled.vectorNorm(2, 1).maximum(LEAST_NORM).expandDims(1))
                : pooled;
    }

    private NDArray pooled(NDArray hidden, NDArray mask) {
        return switch (options.pooling()) {
            case MEAN ->
                mask.where(hidden, 0).sum(1).divide(mask.astype(DType.FLOAT32).sum(1));
            case CLS -> hidden.slice(Index.all(), Index.at(0));
        };
    }

    private int paddedCount(int texts) {
        int count = 1;
        while (count < texts) {
            count *= 4;
        }
        return isOnGpu() ? Math.min(count, options.maxBatch()) : texts;
    }

    private boolean isOnGpu() {
        return scope.device().kind() != DeviceKind.CPU;
    }
}
