/** Random arrays, as functions of a seed and each element's position. */
@NullMarked
package io.warpbay.engine.ops.random;

import org.jspecify.annotations.NullMarked;
