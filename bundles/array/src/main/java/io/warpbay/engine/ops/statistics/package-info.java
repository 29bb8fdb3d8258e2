/** The statistics that are composed of reductions and sorts. */
@NullMarked
package io.warpbay.engine.ops.statistics;

import org.jspecify.annotations.NullMarked;
