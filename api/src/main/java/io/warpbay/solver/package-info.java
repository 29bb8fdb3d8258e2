/** Dense factorizations through cuSOLVER. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.solver;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
