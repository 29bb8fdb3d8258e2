/** Deferred expressions and the memory that they read, kept right under writes and threads. */
@NullMarked
package io.warpbay.engine.graph;

import org.jspecify.annotations.NullMarked;
