package io.warpbay.models.onnx.run;

import io.warpbay.array.Compiled;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.dnn.Dnn;
import io.warpbay.models.onnx.format.Graph;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.ModelInfo;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.onnx.Precision;
import io.warpbay.onnx.UnsupportedModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A model with a plan for each of the signatures that were used last. Its monitor guards only which those are. */
public final class LoadedModel implements Model {
    /** As many as a compiled function keeps. */
    private static final int MOST_SIGNATURES = 32;

    private final Graph graph;
    private final ModelInfo info;
    private final Weights weights;
    private final long mostReplayed;
    private final Map<Key, Signature> signatures = new LinkedHashMap<>(MOST_SIGNATURES, 1, true);

    private LoadedModel(Graph graph, ModelInfo info, Weights weights, long mostReplayed) {
        this.graph = graph;
        this.info = info;
        this.weights = weights;
        this.mostReplayed = mostReplayed;
    }

    /** Implements {@link OnnxModels#describe}. */
    public static ModelInfo describe(Graph graph) {
        return Support.describe(graph);
    }

    /**
     * Loads the weights.
     *
     * @param subject what messages call the model
     */
    public static Model load(String subject, Graph graph, Optional<Path> folder, Place place) throws IOException {
        ModelInfo info = describe(graph);
        if (!info.unsupported().isEmpty()) {
            throw new UnsupportedModelException("Warpbay cannot run " + subject + ". It lacks "
                    + String.join("; ", info.unsupported()) + ". Export the model without those.");
        }
        Store store = new Store(place.scope().openScope(), place.scope().openScope(place.host()), place.precision());
        try {
            Weights weights = new Weights(store, place.dnn());
            weights.load(graph, folder);
            return new LoadedModel(graph, info, weights, place.mostReplayed());
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
    }

    @Override
    public ModelInfo info() {
        return info;
    }

    @Override
    public Map<String, NDArray> run(Map<String, NDArray> given) {
        List<NDArray> inputs =
                Inputs.checked(info.inputs(), given, weights.store.device().device());
        Scope scope = inputs.isEmpty() ? weights.store.device() : inputs.get(0).scope();
        Key key = new Key(
                inputs.stream()
                        .map(input -> LongStream.of(input.shape()).boxed().toList())
                        .toList(),
                weights.dnn.get().isPresent());
        List<NDArray> outputs = scope.compute(() -> known(key)
                .flatMap(signature -> signature.run(scope, inputs))
                .orElseGet(() -> runFirst(key, scope, inputs)));
        Map<String, NDArray> named = new LinkedHashMap<>();
        IntStream.range(0, outputs.size())
                .forEach(i -> named.put(info.outputs().get(i).name(), outputs.get(i)));
        return Collections.unmodifiableMap(named);
    }

    @Override
    public void close() {
        List<Signature> all;
        synchronized (this) {
            all = List.copyOf(signatures.values());
            signatures.clear();
        }
        all.forEach(Signature::close);
        weights.store.close();
    }

    private synchronized Optional<Signature> known(Key key) {
        return Optional.ofNullable(signatures.get(key));
    }

    private List<NDArray> runFirst(Key key, Scope scope, List<NDArray> inputs) {
        Signature signature = new Signature(new Plan(weights.store.nested()));
        Optional<Signature> dropped = Optional.of(signature);
        try {
            List<NDArray> outputs = interpret(signature.plan.first(), scope, inputs);
            dropped = signature.plan.canRepeat() ? add(key, signature) : dropped;
            return outputs;
        } finally {
            dropped.ifPresent(Signature::close);
        }
    }

    /** Returns the signature that gives way. */
    private synchronized Optional<Signature> add(Key key, Signature signature) {
        if (signatures.putIfAbsent(key, signature) != null) {
            return Optional.of(signature);
        }
        return signatures.size() > MOST_SIGNATURES
                ? Optional.ofNullable(
                        signatures.remove(signatures.keySet().iterator().next()))
                : Optional.empty();
    }

    private List<NDArray> interpret(Plan.Pass pass, Scope scope, List<NDArray> inputs) {
        List<Value> values = new Interpreter(weights, pass, scope)
                .run(
                        graph,
                        inputs.stream()
                                .map(input -> Optional.of(Value.of(weights.store.narrowed(input))))
                                .toList(),
                        name -> Optional.empty());
        NDArray[] outputs = IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i)
                        .onDevice()
                        .astype(info.outputs().get(i).dtype().orElseThrow()))
                .toArray(NDArray[]::new);
        scope.eval(outputs);
        return List.of(outputs);
    }

    /**
     * Where and how a model runs.
     *
     * @param host the CPU, on which shapes are worked out
     * @param mostReplayed runs after a signature's first are replayed if none of their arrays has more elements
     */
    public record Place(
            Scope scope, Device host, Precision precision, Supplier<Optional<Dnn>> dnn, long mostReplayed) {}

    /** A library that arrives later, after its download, must reach the shapes that ran without it. */
    private record Key(List<List<Long>> shapes, boolean hasDnn) {}

    /** A finished plan. Its lock is shared by the runs, so that closing waits for them. */
    private final class Signature {
        final Plan plan;
        private final ReadWriteLock lock = new ReentrantReadWriteLock();
        private final Compiled compiled;
        private boolean closed;

        Signature(Plan plan) {
            this.plan = plan;
            compiled = plan.store.device().compile(inputs -> interpret(plan.again(), plan.store.device(), inputs));
        }

        Optional<List<NDArray>> run(Scope scope, List<NDArray> inputs) {
            lock.readLock().lock();
            try {
                return closed
                        ? Optional.empty()
                        : Optional.of(
                                plan.mostElements() <= mostReplayed
                                        ? compiled.apply(inputs.toArray(new NDArray[0]))
                                        : interpret(plan.again(), scope, inputs));
            } finally {
                lock.readLock().unlock();
            }
        }

        void close() {
            lock.writeLock().lock();
            try (plan.store) {
                closed = true;
                compiled.close();
            } finally {
                lock.writeLock().unlock();
            }
        }
    }
}
