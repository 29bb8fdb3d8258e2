package io.warpbay.onnx;

import io.warpbay.array.Scope;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that loads ONNX models.
 *
 * @since 1.1
 */
@ProviderType
public interface OnnxModels {
    /**
     * Loads a model, whose weights become frozen arrays of a scope. Its external data must lie in or below its folder.
     *
     * @throws UncheckedIOException if the file cannot be read, is damaged or has 2 GiB or more
     * @throws UnsupportedModelException with all that the model needs and Warpbay lacks
     */
    Model load(Scope scope, Path file);

    /** As {@link #load(Scope, Path)}, with a precision. */
    Model load(Scope scope, Path file, Precision precision);

    /** As {@link #load(Scope, Path, Precision)}, for a model without external data. The stream stays open. */
    Model load(Scope scope, InputStream in, Precision precision);

    /**
     * Describes a model, also one that cannot run.
     *
     * @throws UncheckedIOException as {@link #load(Scope, Path)} does
     */
    ModelInfo describe(Path file);
}
