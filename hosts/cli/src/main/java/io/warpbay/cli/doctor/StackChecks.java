package io.warpbay.cli.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.blas.Blas;
import io.warpbay.cli.doctor.Finding.Outcome;
import io.warpbay.cli.doctor.Finding.Status;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Convolution;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.monitor.GpuMonitor;
import io.warpbay.quantum.StateVectors;
import io.warpbay.quantum.TensorNetworks;
import io.warpbay.random.RandomArrays;
import io.warpbay.report.Report;
import io.warpbay.sparse.Sparse;
import io.warpbay.sparse.SparseMatrix;
import io.warpbay.tensor.Tensors;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The checks that start the driver, and call into the toolkit and each library. */
final class StackChecks {
    /** A small call for each, on a 2 x 2 matrix. */
    static final SortedMap<String, BiConsumer<Warpbay, NDArray>> LIBRARIES = new TreeMap<>(Map.of(
            "cublas", (warpbay, x) -> warpbay.service(Blas.class).gemm(1, x, x, 0, x.copy()),
            "cudnn",
                    (warpbay, x) -> warpbay.service(Dnn.class)
                            .convolve(x.reshape(1, 1, 2, 2), x.reshape(1, 1, 2, 2), Convolution.DEFAULT),
            "cufft", (warpbay, x) -> x.rfft(),
            "curand",
                    (warpbay, x) -> warpbay.service(RandomArrays.class)
                            .normal(x.scope(), new SplittableRandom(0), x.dtype(), 2),
            "cusolver", (warpbay, x) -> x.lu(),
            "cusparse", (warpbay, x) -> warpbay.service(Sparse.class).fromDense(x, SparseMatrix.Format.CSR),
            "custatevec",
                    (warpbay, x) -> warpbay.service(StateVectors.class)
                            .apply(x.reshape(4).astype(DType.COMPLEX128), x, new int[] {0}),
            "cutensor", (warpbay, x) -> warpbay.service(Tensors.class).permute(x, "ij", "ji"),
            "cutensornet", (warpbay, x) -> warpbay.service(TensorNetworks.class).version(),
            "nvml", (warpbay, x) -> warpbay.service(GpuMonitor.class).read(x.device())));

    /** What the reason of a library says if its files are there, but unfit. */
    private static final Pattern UNFIT =
            Pattern.compile("damaged|cut short|no shared library|leads nowhere|mixes versions|another processor");

    private static final String DEFECT = "Known defect: ";

    private StackChecks() {}

    static Outcome driver(Report report) {
        if (report.gpuProblem().isEmpty()) {
            return Status.OK.because(report.driver().orElseThrow().file() + " is for CUDA "
                    + report.driver().orElseThrow().version() + ", and starts.");
        }
        return (report.condition() == Report.Condition.FAILED ? Status.FAULT : Status.WARNING)
                .because(report.gpuProblem().orElseThrow());
    }

    static Outcome toolkit(Report report) {
        return report.toolkit()
                .map(toolkit -> Status.OK.because(toolkit + " loads."))
                .orElse(Status.SKIPPED.because("None is in use."));
    }

    static Outcome defects(Report report) {
        List<String> defects = report.notes().stream()
                .filter(note -> note.startsWith(DEFECT))
                .map(note -> note.substring(DEFECT.length()))
                .toList();
        if (report.toolkit().isEmpty()) {
            return Status.SKIPPED.because("No toolkit is in use.");
        }
        return defects.isEmpty()
                ? Status.OK.because(
                        "NVIDIA lists none for this toolkit and these GPUs that Warpbay does not work around.")
                : Status.WARNING.because(
                        String.join(" ", defects)
                                + " `warpbay use` chooses another release; after `warpbay cache prune --all`, a download brings the newest patch.");
    }

    static Outcome kernel(Warpbay warpbay, Report report) {
        List<Device> gpus = gpus(report);
        for (Device gpu : gpus) {
            try (Scope scope = warpbay.service(ArrayService.class).openScope(gpu)) {
                NDArray value = scope.array(new int[] {20});
                warpbay.service(CudaKernels.class)
                        .compile(
                                "extern \"C\" __global__ void warpbay_check(int* x) { *x += *x + 1; }", "warpbay_check")
                        .launch(Grid.of(1, 1), value);
                if (value.toIntArray()[0] != 41) {
                    return Status.FAULT.because("It gives a wrong result on " + gpu.id()
                            + ". Check the GPU with nvidia-smi -q, and reinstall the toolkit.");
                }
            }
        }
        return gpus.isEmpty()
                ? Status.SKIPPED.because("No GPU can be used.")
                : Status.OK.because("It compiles, and is right on "
                        + gpus.stream().map(Device::id).collect(joining(", ")) + ".");
    }

    static Outcome library(Warpbay warpbay, Report report, String name) {
        Optional<Report.Library> found = report.libraries().stream()
                .filter(each -> each.name().equals(name))
                .findFirst();
        if (found.isEmpty() || gpus(report).isEmpty()) {
            return Status.SKIPPED.because(found.isEmpty() ? "Its bundle is not installed." : "No GPU can be used.");
        }
        Report.Library library = found.get();
        if (!library.active()) {
            return (UNFIT.matcher(library.reason()).find() ? Status.FAULT : Status.SKIPPED).because(library.reason());
        }
        Device newest = Collections.max(
                gpus(report), Comparator.comparing(gpu -> gpu.capability().orElseThrow()));
        try (Scope scope = warpbay.service(ArrayService.class).openScope(newest)) {
            requireNonNull(LIBRARIES.get(name))
                    .accept(warpbay, scope.array(new double[] {1, 2, 3, 4}).reshape(2, 2));
            scope.synchronize();
        }
        return Status.OK.because(
                library.binary()
                                .map(binary -> binary.file() + " (" + binary.version() + ")")
                                .orElse("It") + " loads with all that it needs, and runs.");
    }

    private static List<Device> gpus(Report report) {
        return report.devices().stream()
                .filter(device -> device.kind() == DeviceKind.CUDA && report.condition() != Report.Condition.FAILED)
                .toList();
    }
}
