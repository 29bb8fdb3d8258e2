/** Classes that are copied into a pinned class loader. They may use nothing but the JDK. */
@NullMarked
package io.warpbay.loader.pinned;

import org.jspecify.annotations.NullMarked;
