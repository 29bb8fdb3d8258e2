/** The adapter for Spring AI. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.springai;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
