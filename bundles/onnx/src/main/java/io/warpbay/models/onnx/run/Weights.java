package io.warpbay.models.onnx.run;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.format.Graph;
import io.warpbay.models.onnx.format.Node;
import io.warpbay.models.onnx.format.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What all runs of a model share: its arrays, and what follows from those alone. Its monitor guards the latter. */
final class Weights {
    final Store store;
    final Supplier<Optional<Dnn>> dnn;
    private final IdentityHashMap<Tensor, Constant> tensors = new IdentityHashMap<>();
    private final IdentityHashMap<Node, List<Value>> derived = new IdentityHashMap<>();

    Weights(Store store, Supplier<Optional<Dnn>> dnn) {
        this.store = store;
        this.dnn = dnn;
    }

    void load(Graph graph, Optional<Path> folder) throws IOException {
        for (Tensor tensor : graph.all().flatMap(Graph::tensors).distinct().toList()) {
            boolean isSmall = tensor.size() <= Store.MOST_ON_HOST;
            try (Scope temporary = (isSmall ? store.host() : store.device()).openScope()) {
                NDArray values = tensor.load(temporary, folder);
                tensors.put(tensor, isSmall ? store.keep(values) : store.keepOnDevice(values));
            }
        }
    }

    Value of(Tensor tensor) {
        return new Value(null, requireNonNull(tensors.get(tensor)), true);
    }

    synchronized List<Value> derived(Node node, Supplier<List<Value>> computing) {
        return derived.computeIfAbsent(node, unused -> computing.get());
    }
}
