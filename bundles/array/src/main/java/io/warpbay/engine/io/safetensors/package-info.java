/** The safetensors format. */
@NullMarked
package io.warpbay.engine.io.safetensors;

import org.jspecify.annotations.NullMarked;
