package io.warpbay.device;

/** What sort of processor a {@link Device} is. */
public enum DeviceKind {
    /** The host's processors, running plain Java. */
    CPU,
    /** An NVIDIA GPU. */
    CUDA
}
