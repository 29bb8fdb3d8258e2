/** Carries the cuBLAS bundle into an embedded Warpbay. */
@NullMarked
package io.warpbay.embed.cublas;

import org.jspecify.annotations.NullMarked;
