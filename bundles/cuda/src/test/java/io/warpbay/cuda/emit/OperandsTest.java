package io.warpbay.cuda.emit;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperandsTest {
    @Test
    void multiplyingByTheReciprocalDivides() {
        Random random = new Random(1);
        for (int trial = 0; trial < 100_000; trial++) {
            long divisor = 1 + (random.nextInt(Integer.MAX_VALUE) >> random.nextInt(31));
            long reciprocal = Operands.reciprocal(divisor);
            long multiple = random.nextInt(Integer.MAX_VALUE) / divisor * divisor;
            for (long n : new long[] {multiple, Math.max(0, multiple - 1), Integer.MAX_VALUE}) {
                assertThat(((n * (reciprocal & 0xffffffffL) >>> 32) + n) >> (reciprocal >>> 32))
                        .isEqualTo(n / divisor);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 64, VECTOR", "4, 64, VECTOR", "1, 64, SHIFTED", "0, 66, SHIFTED"})
    void loadsAreSingleVectorsExactlyWhereEveryRowIsAligned(long offset, long pitch, KernelSpec.Access access) {
        View input = new View(block(), DType.FLOAT32, new Layout(new long[] {5, 32}, new long[] {pitch, 1}, offset));
        KernelSpec.Shape shape = Maps.of(Program.copying(input, new View(block(), DType.FLOAT32, Layout.of(5, 32))))
                .kernel()
                .views();
        assertThat(shape.width()).isEqualTo(4);
        assertThat(shape.access(0)).isEqualTo(access);
    }

    @Test
    void aRepeatedLaunchIsTheOneThatPlanningAgainWouldGive() {
        Random random = new Random(2);
        DType[] types = DType.values();
        int repeated = 0;
        for (int trial = 0; trial < 2_000; trial++) {
            DType type = types[random.nextInt(types.length)];
            long[] shape = {1 + random.nextInt(3), 2 + (random.nextLong(1L << 33) >> random.nextInt(33))};
            long[] strides = {shape[1] + random.nextInt(5), 1};
            Supplier<Program> anywhere = () -> Program.copying(
                    new View(block(), type, new Layout(shape, strides, random.nextInt(40))),
                    new View(block(), type, Layout.of(shape).shiftedBy(4L * random.nextInt(40))));
            Program first = anywhere.get();
            Program second = anywhere.get();
            Launch earlier = Maps.of(first);
            Launch planned = Maps.of(second);
            second.planSlot().plan = first.planSlot().plan;
            Launch launch = Maps.of(second);
            repeated += launch.kernel() == earlier.kernel() ? 1 : 0;
            assertThat(launch.kernel()).isEqualTo(planned.kernel());
            assertThat(launch.grid()).isEqualTo(planned.grid());
            assertThat(launch.arguments().toArray())
                    .isEqualTo(planned.arguments().toArray());
        }
        assertThat(repeated).isBetween(200, 1_800);
    }

    private static Memory block() {
        return new OrderedMemory(1 << 20, null) {
            @Override
            public void free() {}
        };
    }
}
