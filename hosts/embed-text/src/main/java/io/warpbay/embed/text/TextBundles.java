package io.warpbay.embed.text;

import io.warpbay.embed.BundleSource;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Names the bundle for text embeddings, which lies beside this class. */
@NullMarked
public final class TextBundles implements BundleSource {
    @Override
    public List<String> bundles() {
        return List.of("warpbay-text.jar");
    }
}
