/** Streams, and the order of the work that they do on shared memory. */
@NullMarked
package io.warpbay.cuda.stream;

import org.jspecify.annotations.NullMarked;
