/** What Warpbay found, what it chose, and why. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.report;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
