package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.embed.Warpbay;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.OnnxModels;
import io.warpbay.onnx.Precision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times each model that {@code models.py} has exported into a folder, and compares its first output with PyTorch's. */
public final class ModelSpeed {
    private ModelSpeed() {}

    public static void main(String[] args) throws IOException {
        try (Warpbay warpbay = Warpbay.start();
                Stream<Path> files = Files.list(Path.of(args[0]))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".onnx"))
                    .sorted()
                    .toList()) {
                try (Scope scope = warpbay.service(ArrayService.class).openScope()) {
                    boolean isOnCpu = scope.device().kind() == DeviceKind.CPU;
                    Model model = warpbay.service(OnnxModels.class)
                            .load(scope, file, isOnCpu ? Precision.EXACT : Precision.HALF);
                    Map<String, NDArray> inputs = new HashMap<>(scope.loadArchive(Path.of(file + ".npz")));
                    NDArray expected = inputs.remove("expected");
                    double[] rounds = IntStream.range(0, 4)
                            .mapToDouble(round -> millis(scope, () -> model.run(inputs)))
                            .skip(1)
                            .sorted()
                            .toArray();
                    double error = model.run(inputs)
                            .get("output")
                            .subtract(expected)
                            .abs()
                            .max()
                            .divide(expected.abs().max())
                            .toDouble();
                    System.out.printf(
                            "%s: %.3f ms, off by %.1e of its greatest value%n", file.getFileName(), rounds[1], error);
                    Footprint.require(error < (isOnCpu ? 1e-4 : 2e-2), file);
                }
            }
        }
    }

    /** Returns the median of the runs in two seconds. */
    private static double millis(Scope scope, Runnable run) {
        List<Long> nanos = new ArrayList<>();
        for (long first = System.nanoTime(); System.nanoTime() - first < 2e9; ) {
            long start = System.nanoTime();
            scope.compute(run);
            scope.synchronize();
            nanos.add(System.nanoTime() - start);
        }
        nanos.sort(null);
        return nanos.get(nanos.size() / 2) / 1e6;
    }
}
