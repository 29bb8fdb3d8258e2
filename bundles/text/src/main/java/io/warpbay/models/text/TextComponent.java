package io.warpbay.models.text;

import io.warpbay.array.Scope;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.text.Embedder;
import io.warpbay.text.EmbeddingOptions;
import io.warpbay.text.TextModels;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Offers {@link TextModels}. */
@Component
public final class TextComponent implements TextModels {
    private final OnnxModels models;

    /** Called by Declarative Services. */
    @Activate
    public TextComponent(@Reference OnnxModels models) {
        this.models = models;
    }

    @Override
    public Embedder load(Scope scope, Path model, Path tokenizer) {
        return load(scope, model, tokenizer, EmbeddingOptions.DEFAULT);
    }

    @Override
    public Embedder load(Scope scope, Path model, Path tokenizer, EmbeddingOptions options) {
        try (InputStream in = Files.newInputStream(tokenizer)) {
            return embedder(
                    scope, TokenizerFile.read(in), () -> models.load(scope, model, options.precision()), options);
        } catch (IOException e) {
            throw failure(tokenizer.toString(), e);
        }
    }

    @Override
    public Embedder load(Scope scope, InputStream model, InputStream tokenizer, EmbeddingOptions options) {
        try {
            return embedder(
                    scope,
                    TokenizerFile.read(tokenizer),
                    () -> models.load(scope, model, options.precision()),
                    options);
        } catch (IOException e) {
            throw failure("the tokenizer", e);
        }
    }

    private static Embedder embedder(
            Scope scope, Tokenizer tokenizer, Supplier<Model> loading, EmbeddingOptions options) {
        Model model = loading.get();
        try {
            return new BatchingEmbedder(tokenizer, new Encoder(scope, model, options), options);
        } catch (RuntimeException e) {
            model.close();
            throw e;
        }
    }

    private static UncheckedIOException failure(String subject, IOException cause) {
        return new UncheckedIOException(
                "Cannot load " + subject + ": "
                        + (cause instanceof NoSuchFileException
                                ? "there is no such file"
                                : cause instanceof AccessDeniedException ? "permission is denied" : cause.getMessage())
                        + ".",
                cause);
    }
}
