package io.warpbay.provider.artifact.store;

import io.warpbay.CudaVersion;
import java.util.List;

/**
 * One archive's worth of a toolkit.
 *
 * @param name its key in the manifests, such as {@code cuda_nvrtc}
 * @param product whose manifests those are
 * @param labels the manifests that will do, best first
 * @param platform the platform's key in them
 * @param release the toolkit that it is for
 */
public record Redistributable(String name, String product, List<String> labels, String platform, CudaVersion release) {
    /** Which release of a separate product fits depends on the GPU, so a shared cache may hold several. */
    String folderName() {
        return product.equals("cuda") ? name : name + "-" + labels.get(0);
    }

    @Override
    public String toString() {
        return name + " for CUDA " + release;
    }
}
