/** Sparse matrices, on top of a device's kernels. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.sparse;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
