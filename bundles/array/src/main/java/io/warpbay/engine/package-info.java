/** Arrays and scopes: shapes, types and the meaning of each function. */
@NullMarked
package io.warpbay.engine;

import org.jspecify.annotations.NullMarked;
