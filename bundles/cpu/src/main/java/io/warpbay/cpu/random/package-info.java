/** Random numbers with the same bits as a GPU's, whose {@code random.cuh} does the same step for step. */
@NullMarked
package io.warpbay.cpu.random;

import org.jspecify.annotations.NullMarked;
