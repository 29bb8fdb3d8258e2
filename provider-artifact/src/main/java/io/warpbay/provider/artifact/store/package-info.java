/** The cache of downloaded components. */
@NullMarked
package io.warpbay.provider.artifact.store;

import org.jspecify.annotations.NullMarked;
