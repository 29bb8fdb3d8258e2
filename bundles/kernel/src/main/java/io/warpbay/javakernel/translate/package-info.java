/** Translates bytecode to CUDA C. */
@NullMarked
package io.warpbay.javakernel.translate;

import org.jspecify.annotations.NullMarked;
