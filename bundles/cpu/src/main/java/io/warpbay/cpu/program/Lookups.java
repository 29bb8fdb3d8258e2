package io.warpbay.cpu.program;

import io.warpbay.array.DType;
import io.warpbay.cpu.loops.CpuMemory;
import io.warpbay.cpu.loops.Elements;
import io.warpbay.cpu.loops.Values;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Indexed;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;

/** The steps that reach memory at positions which a program computes. */
final class Lookups {
    private Lookups() {}

    /** Reads evenly spaced elements, each a further distance away. */
    static void gather(Elements from, long start, long stride, long[] distances, Values result, int at, int count) {
        int end;
        for (int i = 0; i < count; i = end) {
            // Most gathers take whole rows, whose elements have one distance.
            end = i + 1;
            while (end < count && distances[at + end] == distances[at + i]) {
                end++;
            }
            from.load(start + i * stride + distances[at + i], stride, result, at + i, end - i);
        }
    }

    static void search(Elements vector, long length, Values values, boolean afterEquals, long[] result, int count) {
        Values element = new Values(values.type, 1);
        for (int i = 0; i < count; i++) {
            long key = values.sortKey(i);
            long low = 0;
            for (long high = length; low < high; ) {
                long middle = (low + high) >>> 1;
                vector.load(middle, 1, element, 0, 1);
                if (afterEquals ? element.sortKey(0) <= key : element.sortKey(0) < key) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            result[i] = low;
        }
    }

    static void put(Indexed target, long[] positions, Values values, Op op, int count) {
        if (op != Op.PUT_SUM || !addsDirectly(target.vector(), positions, values, count)) {
            putOneByOne(target, positions, values, op, count);
        }
        if (target.fault() != null) {
            check(positions, target.fault(), count);
        }
    }

    /** Counts and sums by key are in these two types, and need no conversion. */
    private static boolean addsDirectly(View vector, long[] positions, Values values, int count) {
        Buffer buffer = CpuMemory.bufferOf(vector);
        long first = vector.layout().offset();
        if (vector.type() != DType.INT64 && vector.type() != DType.FLOAT64) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            int at = (int) (first + positions[i]);
            if (positions[i] >= 0 && buffer instanceof LongBuffer longs) {
                longs.put(at, longs.get(at) + values.integers[i]);
            } else if (positions[i] >= 0 && buffer instanceof DoubleBuffer doubles) {
                doubles.put(at, doubles.get(at) + values.reals[i]);
            }
        }
        return true;
    }

    private static void putOneByOne(Indexed target, long[] positions, Values values, Op op, int count) {
        boolean combines = op != Op.PUT;
        Reduction reduction = op == Op.PUT_MIN ? Reduction.MIN : op == Op.PUT_MAX ? Reduction.MAX : Reduction.SUM;
        Elements vector = new Elements(target.vector());
        Values element = new Values(target.vector().type(), 1);
        for (int i = 0; i < count; i++) {
            if (positions[i] < 0) {
                continue;
            }
            if (combines) {
                vector.load(positions[i], 1, element, 0, 1);
                element.combine(reduction, 0, values, i);
                element.narrow(1);
            }
            vector.store(positions[i], 1, combines ? element : values, combines ? 0 : i, 1);
        }
    }

    /** Notes a negative position in a flag. */
    static void check(long[] positions, View flag, int count) {
        for (int i = 0; i < count; i++) {
            if (positions[i] < 0) {
                ((LongBuffer) CpuMemory.bufferOf(flag)).put(0, positions[i]);
            }
        }
    }
}
