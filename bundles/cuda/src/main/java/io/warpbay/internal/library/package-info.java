/** The life cycle that all of NVIDIA's libraries share. No part of the API. */
@Export
@Version("0.1.0")
@NullMarked
package io.warpbay.internal.library;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
