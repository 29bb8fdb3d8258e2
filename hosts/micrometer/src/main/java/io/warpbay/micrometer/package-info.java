/** The binder for Micrometer. */
@NullMarked
package io.warpbay.micrometer;

import org.jspecify.annotations.NullMarked;
