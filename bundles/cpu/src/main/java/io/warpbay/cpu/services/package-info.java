/** The libraries' services on the CPU, in array operations. */
@NullMarked
package io.warpbay.cpu.services;

import org.jspecify.annotations.NullMarked;
