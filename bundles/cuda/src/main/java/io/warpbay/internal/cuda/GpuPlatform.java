package io.warpbay.internal.cuda;

import io.warpbay.internal.runtime.ActiveToolkit;

/**
 * The service that a library's bundle waits for. It is withdrawn while the GPUs still work, so that the library can
 * destroy its handles.
 *
 * @param active the toolkit that the GPUs run on
 */
public record GpuPlatform(ActiveToolkit active) {}
