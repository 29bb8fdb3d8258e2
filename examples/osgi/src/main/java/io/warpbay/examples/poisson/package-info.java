/** A bundle that gets Warpbay's services from Declarative Services. */
@NullMarked
package io.warpbay.examples.poisson;

import org.jspecify.annotations.NullMarked;
