/** Translates bytecode to CUDA C, one statement for each instruction. The CUDA compiler finds the loops again. */
@NullMarked
package io.warpbay.javakernel.translate;

import org.jspecify.annotations.NullMarked;
