/** Page-locked host memory, and what is kept in it. */
@NullMarked
package io.warpbay.cuda.host;

import org.jspecify.annotations.NullMarked;
