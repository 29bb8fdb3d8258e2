/** The state of the GPUs, through NVML. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.monitor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
