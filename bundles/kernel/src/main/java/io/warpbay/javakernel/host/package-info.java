/** Runs a kernel's method on the CPU, as ordinary Java. */
@NullMarked
package io.warpbay.javakernel.host;

import org.jspecify.annotations.NullMarked;
