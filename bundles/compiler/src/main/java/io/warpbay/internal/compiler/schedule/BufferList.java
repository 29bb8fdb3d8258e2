package io.warpbay.internal.compiler.schedule;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Schedule;
import java.util.ArrayList;
import java.util.List;

/** The buffers of a schedule while it is made. Each gets the number by which an operand names it. */
final class BufferList {
    /** Holding less than this at once is not worth a further kernel to avoid. */
    static final double SMALL_BYTES = 64 << 20;

    private final int inputs;
    private final List<Schedule.Buffer> all = new ArrayList<>();
    private int results;

    /** Takes the number of the graph's inputs, after which the buffers are numbered. */
    BufferList(int inputs) {
        this.inputs = inputs;
    }

    /** Adds a result. Those come before all others. */
    int addResult(Value value) {
        results++;
        return add(value.type, value.size(), -1);
    }

    int add(DType type, long size, int value) {
        all.add(new Schedule.Buffer(type, size, value, -1));
        return inputs + all.size() - 1;
    }

    /** Returns the size of an array that only the schedule needs, and zero for an input or a result. */
    double temporaryBytes(int array) {
        int number = array - inputs;
        return number < results
                ? 0
                : (double) all.get(number).size() * all.get(number).type().bytes();
    }

    /** Returns them, each with the last of some kernels that reads it. */
    List<Schedule.Buffer> readBy(List<Kernel> kernels) {
        for (int kernel = 0; kernel < kernels.size(); kernel++) {
            for (Kernel.Operand operand : kernels.get(kernel).inputs()) {
                int number = operand.array() - inputs;
                if (number >= results) {
                    Schedule.Buffer old = all.get(number);
                    all.set(number, new Schedule.Buffer(old.type(), old.size(), old.value(), kernel));
                }
            }
        }
        return List.copyOf(all);
    }
}
