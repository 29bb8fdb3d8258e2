/** The life cycle that all of NVIDIA's libraries share. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.library;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
