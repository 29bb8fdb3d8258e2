/** Scripts the stand-in driver, and reads what it was asked to do. */
@NullMarked
package io.warpbay.standin;

import org.jspecify.annotations.NullMarked;
