/** Finds the CUDA toolkits that are installed on the machine, from their files alone. */
@NullMarked
package io.warpbay.provider.local;

import org.jspecify.annotations.NullMarked;
