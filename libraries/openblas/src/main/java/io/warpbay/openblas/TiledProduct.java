package io.warpbay.openblas;

import io.warpbay.array.DType;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.memory.View;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Multiplies stacks of float32 or float64 matrices. Each thread copies the parts for one tile of the product out of the
 * heap, unless they are frozen, and has OpenBLAS multiply them while they are in its core's cache. OpenBLAS's own
 * threads would leave the copying to one core, and then spin beside the Java code that follows.
 */
final class TiledProduct {
    private static final int ROW_MAJOR = 101;
    private static final int AS_IT_IS = 111;
    private static final int TRANSPOSED = 112;

    /** The longer a tile's sides are, the less often an element is copied. */
    private static final int LONGEST_SIDE = 1024;

    /** Where one call gives the sums, it counts more that they stay in the core's cache until they are copied. */
    private static final int LONGEST_SHALLOW_SIDE = 448;

    private static final int SHORTEST_SIDE = 32;

    /** How many terms of each sum a call adds. */
    private static final int DEPTH = 384;

    /** Up to so many terms in all, OpenBLAS need not rearrange the operands, which for few rows is half of the work. */
    private static final int MOST_UNPACKED = 1_000_000;

    /** The columns that it then takes at a time. */
    private static final int NARROWEST = 64;

    private final Library library;
    private final View a;
    private final View b;
    private final View product;
    private final Iteration stack;
    private final long rows;
    private final long columns;
    private final long depth;
    private final int tileRows;
    private final int tileColumns;
    private final int tileDepth;

    TiledProduct(Library library, View a, View b, View product, int threads) {
        this.library = library;
        this.a = a;
        this.b = b;
        this.product = product;
        int down = product.layout().rank() - 2;
        stack = new Iteration(product.layout(), IntStream.range(0, down).toArray(), List.of(a, b, product));
        rows = product.layout().length(down);
        columns = product.layout().length(down + 1);
        depth = b.layout().length(down);
        int side = depth <= DEPTH ? LONGEST_SHALLOW_SIDE : LONGEST_SIDE;
        long high = Workers.pieces(rows, side);
        tileDepth = (int) Math.min(depth, DEPTH);
        long narrow = MOST_UNPACKED / (rows * tileDepth) / NARROWEST * NARROWEST;
        long wide = Workers.pieces(columns, narrow > 0 ? Math.min(narrow, side) : side);
        while (leavesThreadsIdle(stack.size() * high * wide, threads)
                && Math.max(rows / high, columns / wide) >= 2 * SHORTEST_SIDE) {
            if (rows / high > columns / wide) {
                high++;
            } else {
                wide++;
            }
        }
        tileRows = (int) Workers.pieces(rows, high);
        tileColumns = (int) Workers.pieces(columns, wide);
    }

    void run(Workers workers) {
        long tiles = stack.size() * Workers.pieces(rows, tileRows) * Workers.pieces(columns, tileColumns);
        try (Library.Memory memory = library.memory()) {
            library.withoutThreads(() -> workers.forEach(tiles, () -> new Worker(memory)));
        }
    }

    private static boolean leavesThreadsIdle(long tiles, int threads) {
        return tiles % threads != 0 && tiles < 4L * threads;
    }

    /** One thread's share of the work. */
    private final class Worker implements LongConsumer {
        private final Panel left;
        private final Panel right;
        private final Panel sums;
        private final String function = "cblas_" + Library.letterOf(product.type()) + "gemm";

        Worker(Library.Memory memory) {
            left = Panel.ofOperand(a, memory, (long) tileRows * tileDepth);
            right = Panel.ofOperand(b, memory, (long) tileDepth * tileColumns);
            sums = Panel.ofResult(product, memory, (long) tileRows * tileColumns);
        }

        @Override
        public void accept(long tile) {
            long wide = Workers.pieces(columns, tileColumns);
            long high = Workers.pieces(rows, tileRows);
            long matrix = tile / wide / high;
            long row = tile / wide % high * tileRows;
            long column = tile % wide * tileColumns;
            int height = (int) Math.min(tileRows, rows - row);
            int width = (int) Math.min(tileColumns, columns - column);
            for (long first = 0; first < depth; first += tileDepth) {
                int terms = (int) Math.min(tileDepth, depth - first);
                left.load(stack.distance(0, matrix), row, first, height, terms);
                right.load(stack.distance(1, matrix), first, column, terms, width);
                library.callHere(
                        function,
                        ROW_MAJOR,
                        left.transposed ? TRANSPOSED : AS_IT_IS,
                        right.transposed ? TRANSPOSED : AS_IT_IS,
                        height,
                        width,
                        terms,
                        scalar(1),
                        left.bytes(),
                        left.pitch(),
                        right.bytes(),
                        right.pitch(),
                        scalar(first == 0 ? 0 : 1),
                        sums.bytes(),
                        width);
            }
            sums.store(stack.distance(2, matrix), row, column, height, width);
        }

        private Object scalar(int value) {
            return product.type() == DType.FLOAT32 ? (Object) (float) value : (Object) (double) value;
        }
    }
}
