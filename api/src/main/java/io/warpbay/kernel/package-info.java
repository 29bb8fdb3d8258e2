/** Kernels written in CUDA C. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.kernel;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
