/** The logs of NVIDIA's driver and libraries. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.log;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
