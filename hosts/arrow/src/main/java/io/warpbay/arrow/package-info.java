/** Copies between arrays and Apache Arrow. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.arrow;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
