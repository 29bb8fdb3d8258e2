/** The binder for Micrometer. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.micrometer;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
