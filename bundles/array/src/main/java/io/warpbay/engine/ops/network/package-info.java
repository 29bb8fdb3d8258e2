/** The layers of neural networks. */
@NullMarked
package io.warpbay.engine.ops.network;

import org.jspecify.annotations.NullMarked;
