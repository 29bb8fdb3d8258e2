/** The CUDA device as a service, and users' own kernels. */
@NullMarked
package io.warpbay.cuda;

import org.jspecify.annotations.NullMarked;
