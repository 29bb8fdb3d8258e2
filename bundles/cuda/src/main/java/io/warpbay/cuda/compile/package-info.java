/** Compiled kernels, on disk and on a GPU. */
@NullMarked
package io.warpbay.cuda.compile;

import org.jspecify.annotations.NullMarked;
