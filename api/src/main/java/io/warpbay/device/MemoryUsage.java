package io.warpbay.device;

/**
 * A device's memory at one moment.
 *
 * @param usedBytes what live arrays and the work on them occupy
 * @param cachedBytes what Warpbay keeps for reuse
 * @param freeBytes what neither Warpbay nor anyone else has taken
 */
public record MemoryUsage(long usedBytes, long cachedBytes, long freeBytes) {}
