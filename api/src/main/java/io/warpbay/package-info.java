/** What all of Warpbay shares: its exception and its version numbers. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
