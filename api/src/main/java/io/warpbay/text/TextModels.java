package io.warpbay.text;

import io.warpbay.array.Scope;
import io.warpbay.onnx.UnsupportedModelException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that loads sentence models. Such a model is an ONNX file that takes {@code input_ids},
 * {@code attention_mask} and perhaps {@code token_type_ids}, and whose first output has a vector for each token.
 *
 * @since 1.1
 */
@ProviderType
public interface TextModels {
    /**
     * Loads a model and its {@code tokenizer.json} into a scope.
     *
     * @throws UncheckedIOException if a file cannot be read, or is damaged
     * @throws UnsupportedModelException if the model is of another kind, or the tokenizer is not BERT's WordPiece
     */
    Embedder load(Scope scope, Path model, Path tokenizer);

    /** As {@link #load(Scope, Path, Path)}, with options. */
    Embedder load(Scope scope, Path model, Path tokenizer, EmbeddingOptions options);

    /** The same from streams, which stay open. */
    Embedder load(Scope scope, InputStream model, InputStream tokenizer, EmbeddingOptions options);
}
