/** Random arrays through cuRAND. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.random;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
