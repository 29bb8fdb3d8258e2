/** Lists what the build has packed, from the files themselves: Maven's dependencies do not show nested payloads. */
@NullMarked
package io.warpbay.supplychain;

import org.jspecify.annotations.NullMarked;
