/** The pool of device memory, and page-locked host memory. */
@NullMarked
package io.warpbay.cuda.memory;

import org.jspecify.annotations.NullMarked;
