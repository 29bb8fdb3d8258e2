/** Chooses, writes and supplies with arguments the kernels behind array operations. It calls no native code. */
@NullMarked
package io.warpbay.cuda.codegen;

import org.jspecify.annotations.NullMarked;
