package io.warpbay.internal.device;

import io.warpbay.array.DType;
import io.warpbay.device.Event;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.memory.FaultFlag;
import io.warpbay.internal.memory.HostMemory;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.memory.Workspace;
import io.warpbay.internal.program.Program;
import io.warpbay.internal.program.Sorting;
import java.nio.Buffer;
import java.time.Duration;
import java.util.List;

/**
 * A device's stream of work. Any thread may call it. No view that it is given is empty, and no output overlaps an input
 * unless the two coincide in a program, which then reads each element before it writes it.
 */
public interface WorkQueue {
    /**
     * Allocates memory with unspecified content.
     *
     * @throws OutOfDeviceMemoryException if there is no room, short of {@linkplain ComputeDevice#trim() trimming}
     */
    Memory allocate(DType type, long elements);

    /** Allocates host memory, filled with zeros, that the device can use in place. */
    HostMemory allocateHost(int bytes);

    /** Tells whether a fault would lose some memory, but not a {@link #frozenCopy} of it. */
    default boolean canLose(Memory memory) {
        return false;
    }

    /** Returns read-only memory that has the values of a whole block that it {@link #canLose}, and outlives a fault. */
    default Memory frozenCopy(View values) {
        throw new IllegalArgumentException("This device loses no memory");
    }

    /** Returns a flag for one operation. */
    FaultFlag flag();

    /** Fills newly allocated memory with zeros, as a contiguous view from its start. */
    void clear(View view);

    /**
     * Readies the code of programs that are about to run for the first time. Their memory may be {@link Memory#EMPTY}.
     */
    default void prepare(List<Program> programs) {}

    /** Runs a program that has outputs and no reduction. */
    void map(Program program);

    /**
     * Runs a program with reductions. The order of a reduction's operations may depend on the form of the rows and the
     * type of the values, but on nothing else in the program.
     */
    void reduce(Program program, Workspace workspace);

    /**
     * Writes the running sums, products, minima or maxima of a program's values along the last axis to a contiguous
     * view. The order of the operations is as fixed as in {@link #reduce}.
     */
    void scan(Reduction reduction, Program program, View output, Workspace workspace);

    /** Sorts real values along the last axis. Both views are contiguous. */
    void sort(Sorting sorting, View rows, View output, Workspace workspace);

    /** Runs a program that ends in {@code Op.PUT} or its kin, and has at least one input. */
    void scatter(Program program);

    /** Multiplies stacks of matrices that have the same leading axes and type. */
    void matmul(View a, View b, View output);

    /** Fills a contiguous view from the start of a buffer such as {@code Buffers.view} gives, and is done with that. */
    void upload(Buffer source, View target);

    /** The reverse of {@link #upload}; it waits for the values. */
    void download(View source, Buffer target);

    /** Marks the present end of the queue. */
    Event mark();

    /** Returns the time that the device takes for what {@code work} enqueues here. */
    Duration time(Runnable work);

    /** Starts to note work that is to be replayed here. */
    Capture beginCapture();

    /** Gives back a queue from {@link ComputeDevice#openQueue}. Its work still finishes. */
    void release();
}
