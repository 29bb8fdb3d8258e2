/** The pool of device memory. */
@NullMarked
package io.warpbay.cuda.memory;

import org.jspecify.annotations.NullMarked;
