package io.warpbay.report;

import io.warpbay.CudaVersion;
import io.warpbay.device.Device;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The machine as Warpbay sees it, and what it decided.
 *
 * @param condition how well things are, in one word
 * @param driver the NVIDIA driver, if one works
 * @param devices the usable devices, the GPUs in the driver's order and then the CPU
 * @param gpuProblem why no GPU, or not the one that was asked for, can be used, and the way out
 * @param toolkit the candidate in use
 * @param runtime its CUDA runtime
 * @param compiler the NVRTC in use
 * @param candidates every toolkit on offer, best first
 * @param notes any trouble first, and then what else was decided and why, such as on a forward-compatibility driver
 * @param libraries NVIDIA's libraries that Warpbay has a bundle for
 * @param settings every setting that has a value
 * @param failedGpus the GPUs that only a restart of the process brings back
 * @param worker the process that has the GPUs, with {@code warpbay.isolation=process}
 */
public record Report(
        Condition condition,
        Optional<Driver> driver,
        List<Device> devices,
        Optional<String> gpuProblem,
        Optional<Candidate> toolkit,
        Optional<Binary> runtime,
        Optional<Binary> compiler,
        List<Candidate> candidates,
        List<String> notes,
        List<Library> libraries,
        List<Setting> settings,
        List<FailedGpu> failedGpus,
        Optional<Worker> worker) {
    /** Copies the lists. */
    public Report {
        devices = List.copyOf(devices);
        candidates = List.copyOf(candidates);
        notes = List.copyOf(notes);
        libraries = List.copyOf(libraries);
        settings = List.copyOf(settings);
        failedGpus = List.copyOf(failedGpus);
    }

    /** Creates one without a failed GPU or a worker. */
    public Report(
            Condition condition,
            Optional<Driver> driver,
            List<Device> devices,
            Optional<String> gpuProblem,
            Optional<Candidate> toolkit,
            Optional<Binary> runtime,
            Optional<Binary> compiler,
            List<Candidate> candidates,
            List<String> notes,
            List<Library> libraries,
            List<Setting> settings) {
        this(
                condition,
                driver,
                devices,
                gpuProblem,
                toolkit,
                runtime,
                compiler,
                candidates,
                notes,
                libraries,
                settings,
                List.of(),
                Optional.empty());
    }

    /**
     * Says what is wrong or, if nothing is, what is in use.
     *
     * @since 1.1
     */
    public String summary() {
        return gpuProblem
                .or(() -> notes.stream().findFirst().filter(trouble -> condition != Condition.AS_ASKED))
                .or(() -> toolkit.map(each -> "Using " + each + "."))
                .orElse("");
    }

    /** How well things are. */
    public enum Condition {
        /** Arrays run as the settings ask. */
        AS_ASKED,
        /** Arrays run, but on the CPU for want of a GPU, or a change of the settings is not in force. */
        DEGRADED,
        /** The default device cannot be used, a GPU has failed, or the worker is not running. */
        FAILED
    }

    /**
     * The driver library that is loaded, the newest CUDA release that it knows, and whether it is a
     * forward-compatibility one.
     */
    public record Driver(CudaVersion version, String file, boolean forwardCompatible) {}

    /** A GPU's id and name, and the error that has ended its use. */
    public record FailedGpu(String id, String name, String cause) {}

    /** A library's main file, and as much of its version as is known without loading it. */
    public record Binary(String version, Path file) {}

    /** A toolkit on offer, and why it won or lost. */
    public record Candidate(
            String provider, Optional<CudaVersion> version, Path root, boolean usable, List<String> reasons) {
        /** Copies the list. */
        public Candidate {
            reasons = List.copyOf(reasons);
        }

        /** Names the toolkit for people. */
        @Override
        public String toString() {
            return "CUDA " + version.map(CudaVersion::toString).orElse("of unknown version") + " in " + root + " ("
                    + provider + ")";
        }
    }

    /**
     * One of NVIDIA's libraries.
     *
     * @param name its name, such as {@code cublas}
     * @param service the class name of its service
     * @param active whether that is registered
     * @param pending whether it only awaits its download
     * @param reason why it is active or not
     * @param binary the toolkit's file, if it is active
     */
    public record Library(
            String name, String service, boolean active, boolean pending, String reason, Optional<Binary> binary) {}

    /** A setting's value, and where it came from. */
    public record Setting(String key, String value, String origin) {}

    /**
     * The worker process.
     *
     * @param state what it is doing
     * @param pid its process id, while it runs
     * @param restarts how often it has been lost since Warpbay started
     * @param recent the last of those, the latest last
     */
    public record Worker(State state, OptionalLong pid, long restarts, List<Restart> recent) {
        /** Copies the list. */
        public Worker {
            recent = List.copyOf(recent);
        }

        /** What a worker can be doing. */
        public enum State {
            /** It serves calls. */
            RUNNING,
            /** It has been lost, or is being replaced. Calls wait briefly for its successor. */
            RESTARTING,
            /** An operator has let go of the GPUs. Calls fail until it is resumed. */
            SUSPENDED
        }
    }

    /** When a worker was lost or failed to start, why, and the beginning of its JVM's crash log if that has crashed. */
    public record Restart(Instant time, String cause, Optional<String> crashLog) {}
}
