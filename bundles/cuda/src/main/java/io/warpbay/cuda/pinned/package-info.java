/** Page-locked host memory, and what is kept in it. */
@NullMarked
package io.warpbay.cuda.pinned;

import org.jspecify.annotations.NullMarked;
