/** Toolkits that are downloaded, and the order of their sources. */
@NullMarked
package io.warpbay.provider.artifact;

import org.jspecify.annotations.NullMarked;
