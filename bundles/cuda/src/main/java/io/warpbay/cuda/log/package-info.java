/** The log callbacks of the driver and the libraries. */
@NullMarked
package io.warpbay.cuda.log;

import org.jspecify.annotations.NullMarked;
