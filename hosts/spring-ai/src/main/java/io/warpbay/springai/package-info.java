/** The adapter for Spring AI. */
@NullMarked
package io.warpbay.springai;

import org.jspecify.annotations.NullMarked;
