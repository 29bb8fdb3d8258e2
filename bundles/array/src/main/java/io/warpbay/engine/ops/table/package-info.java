/** Counting, grouping and looking up. */
@NullMarked
package io.warpbay.engine.ops.table;

import org.jspecify.annotations.NullMarked;
