package io.warpbay.internal.compiler.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Where a device keeps what it has worked out for one launch of a kernel, since the next differs only in memory and
 * scalars. Threads may race for it, so a plan never changes and has only final fields.
 */
public final class PlanSlot {
    /** The compiler does not look at it. */
    public @Nullable Object plan;
}
