package io.warpbay.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.testkit.OnEveryDevice;
import io.warpbay.testkit.TestScopes;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;

/** Large products are deferred, so that those which only lead to others can be freed on the way. */
@Isolated
@Tag("not-emulated")
class IntermediatesTest {
    private static final int LAYERS = 12;
    private static final long ROWS = 1 << 20;
    private static final long BYTES = ROWS * 4 * Float.BYTES;

    @OnEveryDevice
    void areFreedUnlessTheProgramHasComeBackForThem(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray input = scope.ones(DType.FLOAT32, ROWS, 4).eval();
            NDArray doubling = scope.ones(DType.FLOAT32, 4, 4).divide(2).eval();
            long[] held = new long[2];
            for (int round = 0; round < held.length; round++) {
                held[round] = scope.compute(() -> {
                    long before = scope.device().memory().usedBytes();
                    List<NDArray> layers = Stream.iterate(input, x -> x.matmul(doubling))
                            .limit(LAYERS + 1)
                            .toList();
                    assertThat(layers.get(LAYERS).max().toDouble()).isEqualTo(1 << LAYERS);
                    long bytes = scope.device().memory().usedBytes() - before;
                    assertThat(layers.get(7).min().toDouble()).isEqualTo(1 << 7);
                    return Math.round((double) bytes / BYTES);
                });
            }

            // The first two are within what is always kept, and the last kernel reads a third.
            assertThat(held).containsExactly(3, 4);
        }
    }

    @OnEveryDevice
    void aDeferredProductHasTheBitsOfSeparateStepsAndOfItsOperandsAtTheCall(DeviceKind kind) {
        try (Scope scope = TestScopes.open(kind)) {
            NDArray left = scope.uniform(new Random(1), DType.FLOAT32, 24, 2048);
            NDArray right = scope.uniform(new Random(2), DType.FLOAT32, 24, 1024);
            NDArray separately =
                    left.exp().eval().transpose().copy().eval().matmul(right).eval();

            NDArray fused = left.exp().transpose().copy().matmul(right).tanh();
            right.slice(Index.to(3)).assign(0);
            left.close();

            assertThat(fused.equal(separately.tanh()).all().toBoolean()).isTrue();
        }
    }
}
