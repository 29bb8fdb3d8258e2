/** The CPU's products and factorizations through OpenBLAS. */
@NullMarked
package io.warpbay.openblas;

import org.jspecify.annotations.NullMarked;
