/** The copies of a kernel's methods that the CPU runs where the originals will not do. */
@NullMarked
package io.warpbay.javakernel.copy;

import org.jspecify.annotations.NullMarked;
