package io.warpbay.engine.record;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.RecordingPass;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled function for one signature: a recording that reads copies of the inputs, and writes arrays of its own. Its
 * lock is held while all that is enqueued, so every other may be taken under it.
 */
final class TracedFunction {
    private final ArrayScope scope;
    private final Function<List<NDArray>, List<NDArray>> function;
    private final Lock lock = new ReentrantLock();
    private final List<NDArray> inputs = new ArrayList<>();
    private final List<NDArray> outputs = new ArrayList<>();
    private @Nullable CapturedWork captured;
    private boolean closed;

    TracedFunction(ArrayScope scope, Function<List<NDArray>, List<NDArray>> function) {
        this.scope = scope;
        this.function = function;
    }

    /** Returns the results, for a scope that also gets their faults; or nothing if this has been closed. */
    Optional<List<NDArray>> apply(ArrayScope caller, NDArray[] arguments) {
        lock.lock();
        try {
            if (closed) {
                return Optional.empty();
            }
            if (inputs.stream()
                    .anyMatch(input -> scope.graph().isLost(GraphArray.of(input).handle()))) {
                dropRecording();
                inputs.forEach(NDArray::close);
                inputs.clear();
            }
            for (int i = 0; i < arguments.length; i++) {
                if (i == inputs.size()) {
                    inputs.add(like(arguments[i]));
                }
                inputs.get(i).assign(arguments[i]);
            }
            if (captured == null || !captured.replay(caller.owner())) {
                record(caller);
            }
            // Deferred, so they are copied only if they are still needed at the next call.
            return Optional.of(outputs.stream()
                    .map(GraphArray::of)
                    .<NDArray>map(output -> caller.defer(output.layout(), Formula.IDENTITY, output.handle()))
                    .toList());
        } finally {
            lock.unlock();
        }
    }

    void close() {
        lock.lock();
        try {
            closed = true;
            dropRecording();
            inputs.forEach(NDArray::close);
        } finally {
            lock.unlock();
        }
    }

    private void record(ArrayScope caller) {
        dropRecording();
        PurityCheck check = new PurityCheck();
        captured = CapturedWork.record(
                scope.graph(),
                scope.owner(),
                true,
                () -> caller.compute(() -> {
                    RecordingPass pass = requireNonNull(scope.owner().pass());
                    pass.listener = check;
                    NDArray[] results = function.apply(
                                    inputs.stream().map(scope::borrow).toList())
                            .toArray(new NDArray[0]);
                    pass.listener = null;
                    check.ended();
                    keep(results);
                }));
    }

    private void keep(NDArray[] results) {
        if (results.length > 1) {
            scope.eval(results);
        }
        for (int i = 0; i < results.length; i++) {
            NDArray result = scope.accept(results[i]);
            if (i == outputs.size()) {
                outputs.add(scope.engine().recordings().outside(() -> like(result)));
            }
            outputs.get(i).assign(result);
        }
    }

    private void dropRecording() {
        if (captured != null) {
            captured.close();
            captured = null;
        }
        outputs.forEach(NDArray::close);
        outputs.clear();
    }

    /** It belongs to the compiling scope, also within a block of {@code compute}. */
    private NDArray like(NDArray array) {
        return scope.arrayOf(scope.graph().create(scope.owner(), array.dtype(), Layout.of(array.shape()), view -> {}));
    }
}
