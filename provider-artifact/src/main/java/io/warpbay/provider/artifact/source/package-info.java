/** Where downloads come from. */
@NullMarked
package io.warpbay.provider.artifact.source;

import org.jspecify.annotations.NullMarked;
