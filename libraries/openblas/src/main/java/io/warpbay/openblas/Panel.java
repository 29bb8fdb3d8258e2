package io.warpbay.openblas;

import io.warpbay.internal.memory.Buffers;
import io.warpbay.internal.memory.HeapMemory;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * A part of one matrix of a stack at a time, outside the heap: where it lies, or copied without gaps between its lines.
 */
final class Panel {
    /** Whether the lines are columns. */
    final boolean transposed;

    private final View view;
    private final Buffer heap;

    /** Whether the bytes are all of the view's memory, and not room for a copy. */
    private final boolean inPlace;

    private final ByteBuffer bytes;
    private final Buffer packed;
    private final long rowStride;
    private final long columnStride;

    /** The position in the heap of the first element that it has, and how many. */
    private long start = Long.MIN_VALUE;

    private int lines;
    private int lineLength;

    private Panel(View view, boolean isOperand, Library.Memory memory, long elements) {
        this.view = view;
        rowStride = view.layout().stride(view.layout().rank() - 2);
        columnStride = view.layout().stride(view.layout().rank() - 1);
        transposed = isOperand && Math.abs(rowStride) < Math.abs(columnStride);
        HeapMemory own = (HeapMemory) view.memory();
        long wholeLine = view.layout().length(view.layout().rank() - (transposed ? 2 : 1));
        Optional<ByteBuffer> outside =
                isOperand && step() == 1 && lineStride() >= wholeLine ? own.outsideHeap(view.type()) : Optional.empty();
        inPlace = outside.isPresent();
        bytes = outside.orElseGet(() -> memory.allocate(view.type(), elements));
        packed = Buffers.view(bytes, view.type());
        heap = own.elements(view.type());
    }

    /** Returns one for parts of so many elements, whose lines lie along the axis on which the elements are closer. */
    static Panel ofOperand(View view, Library.Memory memory, long elements) {
        return new Panel(view, true, memory, elements);
    }

    /** Returns one whose lines are rows. */
    static Panel ofResult(View view, Library.Memory memory, long elements) {
        return new Panel(view, false, memory, elements);
    }

    /** Returns the bytes from the part's first on. */
    ByteBuffer bytes() {
        int first = (int) start * view.type().bytes();
        return inPlace ? bytes.slice(first, bytes.capacity() - first) : bytes;
    }

    /** Returns the distance between the part's lines. */
    int pitch() {
        return inPlace ? (int) lineStride() : lineLength;
    }

    /** Takes a part of the matrix at some distance, and copies it only if it must. */
    void load(long matrix, long row, long column, int rows, int columns) {
        if (moveTo(matrix, row, column, rows, columns) && !inPlace) {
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

    private long lineStride() {
        return transposed ? columnStride : rowStride;
    }

    private long step() {
        return transposed ? rowStride : columnStride;
    }

    private void copy(boolean out) {
        long lineStride = lineStride();
        long step = step();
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
