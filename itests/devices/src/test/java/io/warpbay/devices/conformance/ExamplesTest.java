package io.warpbay.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.examples.GroupStatistics;
import io.warpbay.examples.OptionPricer;
import io.warpbay.examples.Spectrogram;
import io.warpbay.examples.ValueAtRisk;
import io.warpbay.examples.poisson.ConjugateGradients;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    @OnEveryDevice
    @Tag("slow-emulation")
    void aEuropeanCallCostsWhatBlackAndScholesSay(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            OptionPricer.Estimate call =
                    new OptionPricer(100, 100, 0.05, 0.2, 1, 1).price(scope, 5_000_000, new Random(1));
            // The payoff's standard deviation is 14.72.
            assertThat(call.standardError()).isCloseTo(14.72 / Math.sqrt(5e6), within(1e-4));
            assertThat(call.price()).isCloseTo(10.4506, within(4 * call.standardError()));
        }
    }

    @OnEveryDevice
    @Tag("slow-emulation")
    void aCallThatIsAlwaysUsedCostsTheAverageForwardPrice(DeviceKind kind) {
        double forward = IntStream.rangeClosed(1, 12)
                .mapToDouble(month -> 100 * Math.exp(0.05 * month / 12))
                .average()
                .orElseThrow();
        try (Scope scope = TestScopes.open(kind)) {
            OptionPricer.Estimate call =
                    new OptionPricer(100, 1, 0.05, 0.2, 1, 12).price(scope, 400_000, new Random(2));
            assertThat(call.price()).isCloseTo(Math.exp(-0.05) * (forward - 1), within(0.08));
        }
    }

    @OnEveryDevice
    void conjugateGradientsFindAParabola(DeviceKind kind) {
        int n = 60;
        try (Scope scope = TestScopes.open(kind)) {
            NDArray matrix = scope.eye(DType.FLOAT64, n, n)
                    .multiply(2)
                    .subtract(scope.eye(DType.FLOAT64, n, n, 1))
                    .subtract(scope.eye(DType.FLOAT64, n, n, -1));
            NDArray b = scope.ones(DType.FLOAT64, n);
            assertThat(ConjugateGradients.solve(matrix::matmul, b, 1e-12).x().toDoubleArray())
                    .containsExactly(
                            IntStream.rangeClosed(1, n)
                                    .mapToDouble(i -> i * (n + 1 - i) / 2.0)
                                    .toArray(),
                            within(1e-8));
            assertThatThrownBy(() -> ConjugateGradients.solve(NDArray::zerosLike, b, 1e-12))
                    .hasMessageContaining("positive definite");
        }
    }

    /** Of the returns -10%, -9%, ..., 10% in both columns, whose deviation is the root of 38.5 / 10,000. */
    @OnEveryDevice
    @Tag("slow-emulation")
    void theValueAtRiskComesFromACsvFile(DeviceKind kind, @TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder("Closing prices\nDate;ACME;Globex\nfirst;;1\n");
        double price = 100;
        for (int percent = -10; percent <= 11; price *= 1 + percent / 100.0, percent++) {
            text.append(String.format(Locale.GERMANY, "day;%.12f;%.12f%n", price, 3 * price));
        }
        try (Scope scope = TestScopes.open(kind)) {
            ValueAtRisk risk =
                    ValueAtRisk.of(scope, Files.writeString(folder.resolve("prices.csv"), text), "acme", "globex");

            assertThat(new double[] {risk.historical(), risk.normal()})
                    .containsExactly(new double[] {0.09, 1.6448536269514722 * Math.sqrt(38.5e-4)}, within(1e-9));
            assertThat(risk.shortfall()).isCloseTo(0.095, within(1e-9));
        }
    }

    @OnEveryDevice
    @Tag("not-emulated")
    void theSpectrogramShowsAToneAtHalfItsAmplitude(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray power = Spectrogram.decibels(
                    scope.arange(1000).multiply(2 * Math.PI * 5 / 64).cos(), 64, 100);

            assertThat(power.shape()).containsExactly(10, 33);
            assertThat(power.argmax(1).toLongArray()).containsOnly(5);
            assertThat(power.max(1).toDoubleArray()).containsOnly(new double[] {20 * Math.log10(0.5)}, within(1e-9));
        }
    }

    @OnEveryDevice
    @Tag("not-emulated")
    @Tag("full")
    void tenMillionRowsAreSummarisedByKey(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray row = scope.arange(10_000_000);

            double[][] table = GroupStatistics.of(row.remainder(1000), row.astype(DType.FLOAT32))
                    .toArray(double[][].class);

            // Key 7 has 7, 1007, ..., 9,999,007.
            assertThat(table).hasDimensions(1000, 6);
            assertThat(table[7])
                    .containsExactly(
                            new double[] {7, 10_000, 4_999_507, 1000 * Math.sqrt((1e8 - 1) / 12), 7, 9_999_007},
                            within(0.5));
        }
    }
}
