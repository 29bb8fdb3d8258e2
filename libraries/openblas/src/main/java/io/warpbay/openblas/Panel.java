package io.warpbay.openblas;

import io.warpbay.internal.memory.Buffers;
import io.warpbay.internal.memory.HeapMemory;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/** A part of one matrix of a stack at a time, outside the heap and without gaps between its lines. */
final class Panel {
    /** Whether the lines are columns. */
    final boolean transposed;

    final ByteBuffer bytes;

    private final View view;
    private final Buffer heap;
    private final Buffer packed;
    private final long rowStride;
    private final long columnStride;

    /** The position in the heap of the first element that it has, and how many. */
    private long start = Long.MIN_VALUE;

    private int lines;
    private int lineLength;

    private Panel(View view, ByteBuffer bytes, boolean mayTranspose) {
        this.view = view;
        this.bytes = bytes;
        heap = ((HeapMemory) view.memory()).elements(view.type());
        packed = Buffers.view(bytes, view.type());
        rowStride = view.layout().stride(view.layout().rank() - 2);
        columnStride = view.layout().stride(view.layout().rank() - 1);
        transposed = mayTranspose && Math.abs(rowStride) < Math.abs(columnStride);
    }

    /** Returns one whose lines lie along the axis on which the elements are closer. */
    static Panel ofOperand(View view, ByteBuffer bytes) {
        return new Panel(view, bytes, true);
    }

    /** Returns one whose lines are rows. */
    static Panel ofResult(View view, ByteBuffer bytes) {
        return new Panel(view, bytes, false);
    }

    int lineLength() {
        return lineLength;
    }

    /** Copies a part of the matrix at some distance out of the heap, unless that is the part which it has. */
    void load(long matrix, long row, long column, int rows, int columns) {
        if (moveTo(matrix, row, column, rows, columns)) {
            copy(true);
        }
    }

    /** Copies it into the heap, as a part of the matrix at some distance. */
    void store(long matrix, long row, long column, int rows, int columns) {
        moveTo(matrix, row, column, rows, columns);
        copy(false);
    }

    /** Tells whether that is another part than the last. */
    private boolean moveTo(long matrix, long row, long column, int rows, int columns) {
        long position = view.layout().offset() + matrix + row * rowStride + column * columnStride;
        int count = transposed ? columns : rows;
        int length = transposed ? rows : columns;
        boolean moves = position != start || count != lines || length != lineLength;
        start = position;
        lines = count;
        lineLength = length;
        return moves;
    }

    private void copy(boolean out) {
        long lineStride = transposed ? columnStride : rowStride;
        long step = transposed ? rowStride : columnStride;
        int run = step == 1 ? lineLength : 1;
        for (int line = 0; line < lines; line++) {
            for (int i = 0; i < lineLength; i += run) {
                long position = start + line * lineStride + i * step;
                long at = (long) line * lineLength + i;
                Buffers.copy(
                        view.type(),
                        out ? heap : packed,
                        out ? position : at,
                        out ? packed : heap,
                        out ? at : position,
                        run);
            }
        }
    }
}
