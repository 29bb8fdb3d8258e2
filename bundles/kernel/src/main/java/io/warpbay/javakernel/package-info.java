/** Kernels and array functions that are written in Java. */
@NullMarked
package io.warpbay.javakernel;

import org.jspecify.annotations.NullMarked;
