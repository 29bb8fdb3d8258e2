/** A web application with Warpbay inside it. */
@NullMarked
package io.warpbay.examples.search;

import org.jspecify.annotations.NullMarked;
