package io.warpbay.devices.kernels;

import static io.warpbay.testing.ArrayAssertions.assertAllClose;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.LambdaFunctions;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.devices.samples.EverydayKernels;
import io.warpbay.devices.samples.EverydayKernels.Ray;
import io.warpbay.devices.samples.EverydayKernels.Vec;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.kernel.Kernel;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** It takes the JVM's standard output. */
@Isolated
class EverydayKernelsTest {
    @OnEveryDevice
    void recordsAreValuesParametersAndConstants(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            for (String name : List.of("walk", "walkFromNextLane")) {
                NDArray ends = scope.zeros(DType.FLOAT32, 32, 2);

                kernel(name).launch(Grid.of(1, 32), new Ray(new Vec(1, 10), 2, false), ends, new Vec(0.5f, 0));

                // The constructor holds y to 100.
                assertThat(ends.slice(Index.range(0, 8).by(3)).toFloatArray())
                        .as(name)
                        .containsExactly(0.5f, 6, 6.5f, 66, 12.5f, 100);
                assertThatThrownBy(() -> kernel(name).launchOver(1, 1, ends, new Vec(0, 0)))
                        .hasMessageContaining("takes a Ray as argument 1");
                assertThatThrownBy(() -> kernel(name).launchOver(1, new Ray(null, 1, true), ends, new Vec(0, 0)))
                        .hasMessageContaining("Ray.direction");
            }
        }
    }

    @OnEveryDevice
    void aLambdaCapturesRecordsAndMayBeARecordsMethod(DeviceKind kind) {
        record Line(double slope, short offset) {
            double at(double x) {
                return slope * x + offset;
            }
        }
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new double[] {1, 2});
            for (Line line : List.of(new Line(2, (short) -1), new Line(0.5, (short) 3))) {
                double[] expected = {line.slope + line.offset, 2 * line.slope + line.offset};

                assertThat(x.map((double v) -> line.at(v)).toDoubleArray()).containsExactly(expected);
                assertThat(x.map((LambdaFunctions.DoubleUnary) line::at).toDoubleArray())
                        .containsExactly(expected);
            }
            assertThatThrownBy(() -> x.map((double v) -> v * Math.random()))
                    .hasMessageContainingAll("random numbers", "Write a kernel");
        }
    }

    @OnEveryDevice
    void randomNumbersHaveTheirMoments(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            for (String name : List.of("draw", "drawAsJavaDoes")) {
                NDArray values = draws(scope, name, 1);

                // Seven deviations of 20,000 draws, since the second kernel has no seed
                assertAllClose(values.mean(0), scope.array(new double[] {0.5, 0.5, 2.5, 0.5, 0}), 0.04, 0.05);
                assertAllClose(
                        values.transpose().cov(),
                        scope.eye(DType.FLOAT64, 5, 5)
                                .multiply(scope.array(new double[] {1 / 12.0, 1 / 12.0, 35 / 12.0, 0.25, 1})),
                        0.07,
                        0.085);
                assertAllClose(values.transpose().corrcoef(), scope.eye(DType.FLOAT64, 5, 5), 0, 0.05);
                assertThat(draws(scope, name, 2).equal(values).mean(0).toDoubleArray()[1])
                        .isZero();
            }
        }
    }

    @OnEveryDevice
    void aSeedGivesTheSameNumbersOnEveryDevice(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind);
                Scope cpu = TestScopes.open(DeviceKind.CPU)) {
            assertAllClose(draws(scope, "draw", -7), draws(cpu, "draw", -7), 1e-14, 0);
        }
    }

    @OnEveryDevice
    void aKernelPrintsAsJavaDoesAlsoBeforeItFails(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray x = scope.array(new float[] {0.1f, -3e10f});
            String lines = "x[0] = 0.1 \"; %s $1 \u0001a\nx[1] = " + -3e10f + "b\n";

            assertThat(printedBy(() -> kernel("print").launchOver(2, x, 1)))
                    .isEqualToNormalizingNewlines(lines + "    1|true|ffffffffffffffff|0.1\ntrue\n");
            assertThat(printedBy(() -> kernel("print").launchOver(2, x, 2))).isEqualToNormalizingNewlines(lines);
            assertThatThrownBy(scope::synchronize).hasMessageContaining("Index 2 out of bounds");
            assertThatThrownBy(() -> scope.record(() -> kernel("print").launchOver(2, x, 1)))
                    .hasMessageContaining("A kernel that prints");
        }
    }

    @Test
    void aGpuSaysWhenItDropsLines() {
        try (Scope scope = TestScopes.open(DeviceKind.CUDA)) {
            List<String> lines = printedBy(() -> kernel("printMuch").launchOver(70_000, scope.zeros(DType.INT32, 1)))
                    .lines()
                    .toList();

            assertThat(lines).hasSize(65_536).last().asString().contains("print from fewer threads");
        }
    }

    private static NDArray draws(Scope scope, String name, long seed) {
        NDArray values = scope.zeros(DType.FLOAT64, 20_000, 5);
        kernel(name).launchOver(20_000, seed, values);
        return values;
    }

    private static String printedBy(Runnable work) {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            work.run();
        } finally {
            System.setOut(original);
        }
        return printed.toString(UTF_8);
    }

    private static Kernel kernel(String name) {
        return TestScopes.service(JavaKernels.class).compile(EverydayKernels.class, name);
    }
}
