package io.warpbay.cuda.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FreeRangesTest {
    private static final int SIZE = 400;

    @Test
    void itAgreesWithABitForEachAddress() {
        Random random = new Random(1);
        FreeRanges ranges = new FreeRanges();
        ranges.add(0, SIZE, List.of());
        BitSet taken = new BitSet();
        List<int[]> blocks = new ArrayList<>();
        for (int step = 0; step < 5000; step++) {
            if (blocks.isEmpty() || random.nextInt(5) < 3) {
                int bytes = 1 + random.nextInt(40);
                OptionalLong start = ranges.take(bytes, any -> true);
                assertThat(start.orElse(-1)).isEqualTo(smallestGap(taken, bytes));
                start.ifPresent(at -> {
                    taken.set((int) at, (int) at + bytes);
                    blocks.add(new int[] {(int) at, bytes});
                });
            } else {
                int[] block = blocks.remove(random.nextInt(blocks.size()));
                taken.clear(block[0], block[0] + block[1]);
                ranges.add(block[0], block[1], List.of());
            }
            BitSet told = new BitSet();
            ranges.takenWithin(0, SIZE).forEach(part -> told.set((int) part.start(), (int) part.end()));
            assertThat(told).isEqualTo(taken);
        }
    }

    private static int smallestGap(BitSet taken, int bytes) {
        int best = -1;
        int bestLength = Integer.MAX_VALUE;
        for (int start = taken.nextClearBit(0), end; start < SIZE; start = taken.nextClearBit(end)) {
            end = taken.nextSetBit(start) < 0 ? SIZE : taken.nextSetBit(start);
            if (end - start >= bytes && end - start < bestLength) {
                best = start;
                bestLength = end - start;
            }
        }
        return best;
    }
}
