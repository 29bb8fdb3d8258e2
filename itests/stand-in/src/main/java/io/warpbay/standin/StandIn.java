package io.warpbay.standin;

import java.nio.file.Path;

/** Where the build has put the stand-in libraries, and the real toolkits that go with them. */
public final class StandIn {
    /** The variable that lists the GPUs as capability and mebibytes, such as {@code 9.0:1024 6.1:512}. */
    public static final String GPUS = "STAND_IN_GPUS";

    /** The variable with the driver's CUDA level, such as {@code 12090}. */
    public static final String VERSION = "STAND_IN_VERSION";

    /** The variable that takes memory pools away, if it is {@code 0}. */
    public static final String POOLS = "STAND_IN_POOLS";
    /** The variable that takes away what a worker process needs, if it is {@code 0}. */
    public static final String SHARING = "STAND_IN_SHARING";

    /**
     * The variable that lists failures, each as function, status, first call and last call: {@code cuInit 803 1 9}. The
     * status -1 hangs, and -2 ends the process.
     */
    public static final String FAILURES = "STAND_IN_FAILURES";

    /** The variable that names the file for the {@link Trace}. */
    public static final String TRACE = "STAND_IN_TRACE";

    private StandIn() {}

    /** Returns the root of the source tree. */
    public static Path checkout() {
        return Path.of(System.getProperty("checkout"));
    }

    /** Returns the folder of the scripted driver. */
    public static Path driver() {
        return built("driver");
    }

    /**
     * Returns the folder of a second scripted driver, for which a variable that ends in {@code _COMPAT} takes
     * precedence.
     */
    public static Path compatDriver() {
        return built("compat");
    }

    /**
     * Returns the folder of a scripted driver whose GPUs are those of {@code xavier}, {@code orin} or {@code mixed}
     * (6.1 and 9.0).
     */
    public static Path driverOf(String machine) {
        return built(machine);
    }

    /** Returns the folder of a driver that answers as a toolkit's link-time stub does. */
    public static Path stub() {
        return built("stub");
    }

    /** Returns a library that, preloaded, refuses all locks on the caches' lock files. */
    public static Path withoutLocks() {
        return built("no-locks.so");
    }

    /** Returns a toolkit with NVIDIA's own runtime and compiler, and a stand-in for cuBLAS. */
    public static Path toolkit(int major) {
        return built("cuda" + major + "/org/bytedeco/cuda/linux-x86_64");
    }

    /** Returns CUDA 12 with stand-ins for cuDNN 9.14, cuTENSOR and cuQuantum too, but without cuFFT and cuRAND. */
    public static Path completeToolkit() {
        return built("complete");
    }

    /** Returns the same with a cuSOLVER that starts, and whose routines all fail. */
    public static Path solverToolkit() {
        return built("solver");
    }

    /** Returns the same with a cuDNN that loads, and whose functions do nothing. */
    public static Path dnnToolkit() {
        return built("dnn");
    }

    /** Returns the folder of a driver that runs kernels on the host. It needs {@link #computingToolkit}. */
    public static Path computingDriver() {
        return built("computing/driver");
    }

    /** Returns a toolkit without libraries, whose compiler is the host's C++ compiler. */
    public static Path computingToolkit() {
        return built("computing/toolkit");
    }

    private static Path built(String name) {
        return checkout().resolve("itests/stand-in/target").resolve(name);
    }
}
