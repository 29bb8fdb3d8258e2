package io.warpbay.springboot;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.onnx.Precision;
import io.warpbay.text.Embedder;
import io.warpbay.text.EmbeddingOptions;
import io.warpbay.text.TextModels;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.OptionalInt;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ResourceUtils;

/** Loads a sentence model at the start, if one is named. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty("warpbay.embedding.model")
class EmbeddingBeans {
    @Bean
    @ConditionalOnMissingBean
    Embedder warpbayEmbedder(ArrayService arrays, TextModels models, Environment environment, ResourceLoader loader)
            throws IOException {
        Binder properties = Binder.get(environment);
        Resource model = resource(
                loader, properties.bind("warpbay.embedding.model", String.class).get());
        Resource tokenizer = properties
                .bind("warpbay.embedding.tokenizer", String.class)
                .map(name -> resource(loader, name))
                .orElse(model.createRelative("tokenizer.json"));
        Scope scope = arrays.openScope(StreamPolicy.OWN);
        // Only from its file can a model have external data.
        if (model.isFile() && tokenizer.isFile()) {
            return models.load(
                    scope, model.getFile().toPath(), tokenizer.getFile().toPath(), options(properties));
        }
        try (InputStream weights = model.getInputStream();
                InputStream tokens = tokenizer.getInputStream()) {
            return models.load(scope, weights, tokens, options(properties));
        }
    }

    static EmbeddingOptions options(Binder properties) {
        EmbeddingOptions usual = EmbeddingOptions.DEFAULT;
        return new EmbeddingOptions(
                properties
                        .bind("warpbay.embedding.pooling", EmbeddingOptions.Pooling.class)
                        .orElse(usual.pooling()),
                properties.bind("warpbay.embedding.normalize", Boolean.class).orElse(usual.normalize()),
                properties.bind("warpbay.embedding.precision", Precision.class).orElse(usual.precision()),
                properties
                        .bind("warpbay.embedding.max-tokens", Integer.class)
                        .map(OptionalInt::of)
                        .orElse(usual.maxTokens()),
                properties.bind("warpbay.embedding.truncate", Boolean.class).orElse(usual.truncate()),
                properties.bind("warpbay.embedding.max-batch", Integer.class).orElse(usual.maxBatch()),
                properties.bind("warpbay.embedding.max-queued", Integer.class).orElse(usual.maxQueued()),
                properties.bind("warpbay.embedding.max-wait", Duration.class).orElse(usual.maxWait()));
    }

    /** Spring would look for a plain path in the web application or on the class path. */
    private static Resource resource(ResourceLoader loader, String name) {
        return ResourceUtils.isUrl(name) ? loader.getResource(name) : new FileSystemResource(name);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.warpbay.springai.WarpbayEmbeddingModel")
    static class SpringAi {
        @Bean
        @ConditionalOnMissingBean
        org.springframework.ai.embedding.EmbeddingModel warpbaySpringAiModel(Embedder embedder) {
            return new io.warpbay.springai.WarpbayEmbeddingModel(embedder);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.warpbay.langchain4j.WarpbayEmbeddingModel")
    static class LangChain4j {
        @Bean
        @ConditionalOnMissingBean
        dev.langchain4j.model.embedding.EmbeddingModel warpbayLangChain4jModel(Embedder embedder) {
            return new io.warpbay.langchain4j.WarpbayEmbeddingModel(embedder);
        }
    }
}
