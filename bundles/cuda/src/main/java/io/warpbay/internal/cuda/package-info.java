/** What NVIDIA's libraries need of the CUDA device. Shared by Warpbay's own bundles, and no part of the API. */
@Export
@NullMarked
package io.warpbay.internal.cuda;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
