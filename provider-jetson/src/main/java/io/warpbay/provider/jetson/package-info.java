/** Toolkits and drivers for Jetson boards. */
@NullMarked
package io.warpbay.provider.jetson;

import org.jspecify.annotations.NullMarked;
