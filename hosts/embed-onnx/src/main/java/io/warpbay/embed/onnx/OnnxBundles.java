package io.warpbay.embed.onnx;

import io.warpbay.embed.BundleSource;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Names the bundle for ONNX models, which lies beside this class. */
@NullMarked
public final class OnnxBundles implements BundleSource {
    @Override
    public List<String> bundles() {
        return List.of("warpbay-onnx.jar");
    }
}
