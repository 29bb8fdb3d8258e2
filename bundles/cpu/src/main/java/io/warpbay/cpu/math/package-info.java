/** Factorizations, transforms and random numbers for the CPU device, on Java libraries and in double precision. */
@NullMarked
package io.warpbay.cpu.math;

import org.jspecify.annotations.NullMarked;
