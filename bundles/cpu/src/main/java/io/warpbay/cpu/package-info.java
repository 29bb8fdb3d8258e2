/** The CPU device: programs interpreted block by block, in plain Java, on all cores. */
@NullMarked
package io.warpbay.cpu;

import org.jspecify.annotations.NullMarked;
