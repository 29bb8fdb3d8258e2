/** Vectors for texts, from sentence models of the BERT family. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.text;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
