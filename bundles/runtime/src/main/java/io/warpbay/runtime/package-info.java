/** Reads the settings, ranks the toolkits on offer and publishes the winner. */
@NullMarked
package io.warpbay.runtime;

import org.jspecify.annotations.NullMarked;
