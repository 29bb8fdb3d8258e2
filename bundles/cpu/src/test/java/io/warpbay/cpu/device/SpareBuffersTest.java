package io.warpbay.cpu.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.WorkQueue;
import io.warpbay.internal.memory.View;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpareBuffersTest {
    private static final int LARGE = 1 << 16;

    @Test
    void aFreedBufferServesOneLaterArrayOfItsTypeAndSize() {
        SpareBuffers spare = new SpareBuffers();
        Buffer freed = spare.take(DType.FLOAT32, LARGE);
        // A collection may come in between.
        assertThat(Stream.generate(() -> {
                            spare.give(DType.FLOAT32, LARGE, freed);
                            return spare.take(DType.FLOAT32, LARGE) == freed;
                        })
                        .limit(3)
                        .anyMatch(reused -> reused))
                .isTrue();
        assertThat(spare.take(DType.FLOAT32, LARGE)).isNotSameAs(freed);

        spare.give(DType.FLOAT32, LARGE, freed);
        assertThat(spare.take(DType.FLOAT32, LARGE + 1).capacity()).isEqualTo(LARGE + 1);
        assertThat(spare.take(DType.INT32, LARGE)).isInstanceOf(IntBuffer.class);
    }

    @Test
    void itKeepsNothingFromTheCollector() {
        SpareBuffers spare = new SpareBuffers();
        Buffer buffer = spare.take(DType.FLOAT32, LARGE);
        WeakReference<Buffer> freed = new WeakReference<>(buffer);
        spare.give(DType.FLOAT32, LARGE, buffer);
        buffer = null;

        System.gc();

        assertThat(freed.get()).isNull();
        Reference.reachabilityFence(spare);
    }

    @Test
    void clearingLeavesNothingOfAnEarlierArray() {
        WorkQueue queue = new CpuDevice().sharedQueue();
        int size = LARGE + 5;
        double[] values = new double[2 * size];
        Arrays.fill(values, 7);
        View earlier = new View(queue.allocate(DType.COMPLEX128, size), DType.COMPLEX128, Layout.of(size));
        queue.upload(DoubleBuffer.wrap(values), earlier);
        earlier.memory().free();

        View later = new View(queue.allocate(DType.COMPLEX128, size), DType.COMPLEX128, Layout.of(size));
        queue.clear(later);
        queue.download(later, DoubleBuffer.wrap(values));

        assertThat(values).containsOnly(0);
    }
}
