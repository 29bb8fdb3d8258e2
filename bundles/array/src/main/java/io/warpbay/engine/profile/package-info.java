/** The profiler, which sums up what the devices report. */
@NullMarked
package io.warpbay.engine.profile;

import org.jspecify.annotations.NullMarked;
