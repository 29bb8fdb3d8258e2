/** Assertions for the tests of programs that use arrays. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.testing;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
