/** Reads what travels inside a bundle, and defines its classes in other loaders and processes. */
@NullMarked
package io.warpbay.loader.classes;

import org.jspecify.annotations.NullMarked;
