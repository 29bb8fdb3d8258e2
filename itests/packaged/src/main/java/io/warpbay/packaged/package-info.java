/** A program that the tests run from inside other kinds of jar. */
@NullMarked
package io.warpbay.packaged;

import org.jspecify.annotations.NullMarked;
