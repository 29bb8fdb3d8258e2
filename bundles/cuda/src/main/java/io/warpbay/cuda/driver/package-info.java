/** The driver and the compiler, as the rest of the bundle sees them: addresses and plain values. */
@NullMarked
package io.warpbay.cuda.driver;

import org.jspecify.annotations.NullMarked;
