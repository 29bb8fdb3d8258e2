/** Windows and filters. */
@NullMarked
package io.warpbay.engine.ops.signal;

import org.jspecify.annotations.NullMarked;
