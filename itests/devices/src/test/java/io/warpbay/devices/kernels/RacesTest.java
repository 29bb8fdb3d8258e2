package io.warpbay.devices.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.devices.samples.EverydayKernels;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.GridThread;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.kernel.Kernel;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("not-emulated")
class RacesTest {
    @AutoClose
    private static final Warpbay WARPBAY =
            Warpbay.start(Map.of("warpbay.device", "cpu", "warpbay.kernel.races", "true"));

    @AutoClose
    private final Scope scope = WARPBAY.service(ArrayService.class).openScope();

    static void reverse(GridThread thread, float[] x, boolean waits) {
        float[] tile = thread.sharedFloats(64);
        tile[thread.threadX()] = x[thread.globalX()];
        if (waits) {
            thread.barrier();
        }
        x[thread.globalX()] = tile[63 - thread.threadX()];
    }

    static void count(GridThread thread, long[] total, int plainBlock) {
        if (thread.threadX() == 0 && thread.blockX() >= plainBlock) {
            total[0]++;
        } else if (thread.threadX() == 0) {
            thread.atomicAdd(total, 0, 1);
        }
    }

    static void shift(GridThread thread, int[] from, int[] to) {
        to[thread.globalX()] = from[(thread.globalX() + 1) % from.length];
    }

    @Test
    void aMissingBarrierIsReportedWithBothLines() {
        NDArray x = scope.arange(128).astype(DType.FLOAT32);
        kernel("reverse").launch(Grid.of(2, 64), x, true);
        assertThat(x.toIntArray()).startsWith(63, 62).endsWith(65, 64);

        Throwable race = catchThrowable(() -> kernel("reverse").launch(Grid.of(2, 64), x, false));

        Matcher lines = Pattern.compile(
                        "element 32 of shared array 1: thread 32 of block 0 writes it at RacesTest.java:(\\d+), and thread 31 reads it at RacesTest.java:(\\d+). Put a barrier")
                .matcher(race.getMessage());
        assertThat(lines.find()).as(race.getMessage()).isTrue();
        assertThat(Integer.parseInt(lines.group(2)) - Integer.parseInt(lines.group(1)))
                .isEqualTo(4);
        assertThatThrownBy(x::toIntArray).hasMessageContaining("race");
    }

    @Test
    void blocksRaceOnAnArgumentUnlessAllUseAtomics() {
        NDArray total = scope.zeros(DType.INT64, 1);
        kernel("count").launch(Grid.of(5, 8), total, 5);
        assertThat(total.toLong()).isEqualTo(5);

        for (int plainBlock : new int[] {0, 4}) {
            assertThatThrownBy(() -> kernel("count").launch(Grid.of(5, 8), total, plainBlock))
                    .hasMessageContainingAll(
                            "argument 1", "of another block " + (plainBlock == 0 ? "writes" : "atomically changes"));
            assertThatThrownBy(total::toLong).hasMessageContaining("race");
            total.assign(0);
        }
    }

    @Test
    void oneArrayUnderTwoNamesIsSeenToBeOne() {
        NDArray x = scope.arange(4).astype(DType.INT32);
        NDArray y = x.copy();
        kernel("shift").launch(Grid.of(1, 4), x, y);
        assertThat(y.toIntArray()).containsExactly(1, 2, 3, 0);

        assertThatThrownBy(() -> kernel("shift").launch(Grid.of(1, 4), x, x))
                .hasMessageContaining("element 1 of argument");
        assertThatThrownBy(x::toIntArray).hasMessageContaining("race");
    }

    @Test
    void correctKernelsWithRecordsAndShufflesPass() {
        NDArray ends = scope.zeros(DType.FLOAT32, 32, 2);

        WARPBAY.service(JavaKernels.class)
                .compile(EverydayKernels.class, "walkFromNextLane")
                .launch(
                        Grid.of(1, 32),
                        new EverydayKernels.Ray(new EverydayKernels.Vec(1, 0), 1, false),
                        ends,
                        new EverydayKernels.Vec(0, 0));

        assertThat(ends.toIntArray()).startsWith(0, 6, 1, 6);
    }

    private static Kernel kernel(String name) {
        return WARPBAY.service(JavaKernels.class).compile(RacesTest.class, name);
    }
}
