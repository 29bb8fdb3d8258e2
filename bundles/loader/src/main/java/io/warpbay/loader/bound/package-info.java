/** Classes that are defined below a pinned class loader, whose JavaCPP or JNA they use. */
@NullMarked
package io.warpbay.loader.bound;

import org.jspecify.annotations.NullMarked;
