package io.warpbay.examples.search;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.SortingFunctions;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.text.Embedder;
import java.util.List;
import java.util.stream.IntStream;

/** Documents with their vectors on a device, which any number of threads can search at once. */
final class TextIndex implements AutoCloseable {
    private final Embedder embedder;
    private final List<String> documents;
    private final NDArray vectors;

    /** Takes an embedder that gives vectors of the length 1. The index closes the scope. */
    TextIndex(Scope scope, Embedder embedder, List<String> documents) {
        this.embedder = embedder;
        this.documents = documents;
        // Frozen, they outlive a fault of the GPU as the model's weights do.
        vectors = scope.array(embedder.embedAll(documents).toArray(new float[0][]))
                .freeze();
    }

    /** Returns the documents with the greatest cosines to a text, best first. */
    List<Match> nearest(String text, int count) {
        float[] query = embedder.embed(text);
        try {
            return nearest(query, count);
        } catch (DeviceRestartException e) {
            return nearest(query, count);
        }
    }

    @Override
    public void close() {
        vectors.scope().close();
    }

    private List<Match> nearest(float[] query, int count) {
        // Its own stream lets the request overtake other requests.
        try (Scope request = vectors.scope().openScope(StreamPolicy.OWN)) {
            SortingFunctions.TopK best = request.compute(
                    () -> vectors.matmul(request.array(query)).topK(Math.min(count, documents.size()), 0));
            long[] rows = best.indices().toLongArray();
            float[] cosines = best.values().toFloatArray();
            return IntStream.range(0, rows.length)
                    .mapToObj(i -> new Match(documents.get((int) rows[i]), cosines[i]))
                    .toList();
        }
    }

    record Match(String document, float cosine) {}
}
