package io.warpbay.onnx;

import io.warpbay.array.NDArray;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** A loaded model. Any thread may run it. */
@ProviderType
public interface Model extends AutoCloseable {
    /** Returns its inputs, outputs and operators. */
    ModelInfo info();

    /**
     * Enqueues the model for an array under each input's name, and returns its outputs in their order. They belong to
     * the scope of its first input.
     *
     * @throws IllegalArgumentException if an input is missing, or has another type or shape than the model takes
     */
    Map<String, NDArray> run(Map<String, NDArray> inputs);

    /** Frees it before its scope does. Its results stay valid. */
    @Override
    void close();
}
