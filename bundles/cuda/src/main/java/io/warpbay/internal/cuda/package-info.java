/** What NVIDIA's libraries need of the CUDA device. Shared by Warpbay's own bundles, and no part of the API. */
@Export
@Version("0.1.0")
@NullMarked
package io.warpbay.internal.cuda;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
