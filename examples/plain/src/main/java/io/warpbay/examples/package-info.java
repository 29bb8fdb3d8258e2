/** Programs that use only Warpbay's public API. */
@NullMarked
package io.warpbay.examples;

import org.jspecify.annotations.NullMarked;
