package io.warpbay.report;

/**
 * What Warpbay counts from its start, for {@link ReportService#count}.
 *
 * @since 1.1
 */
public enum Count {
    /** Arrays that found no memory, also after all garbage had been freed. */
    ALLOCATION_FAILURES,
    /** Full garbage collections that Warpbay has asked the JVM for. */
    COLLECTIONS,
    /** Launches on a GPU of graphs, and of kernels other than those of NVIDIA's libraries. */
    LAUNCHES,
    /** Kernels that NVRTC has compiled. */
    COMPILATIONS,
    /** Kernels that were found compiled on the disk. */
    KERNEL_CACHE_HITS,
    /** Changes from one toolkit to another. */
    SWAPS,
    /** Changes of the toolkit that were refused. */
    SWAP_FAILURES,
    /** Archives that were downloaded and unpacked. */
    DOWNLOADS
}
