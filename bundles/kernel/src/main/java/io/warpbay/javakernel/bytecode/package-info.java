/** Reads methods, and follows their control flow and their values. */
@NullMarked
package io.warpbay.javakernel.bytecode;

import org.jspecify.annotations.NullMarked;
