package io.warpbay.engine.io;

import io.warpbay.array.DType;
import io.warpbay.array.DevicePointer;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.SharedArray;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.FaultChecks;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.device.Sharing;
import io.warpbay.internal.math.HostParts;
import io.warpbay.internal.math.Temporaries;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;

/** Moves arrays between devices, and shares their memory with other code. */
public final class Exchange {
    private Exchange() {}

    /** Implements {@link NDArray#toDevice}. */
    static NDArray copy(NDArray array, Scope target) {
        try (Temporaries there = Temporaries.in(target)) {
            if (array.device() == target.device()) {
                return there.keep(there.borrow(array).copy());
            }
            NDArray copy = there.scratch(array.dtype(), array.size());
            ArraySnapshot.using(
                    List.of(array),
                    values -> HostParts.forEach(
                            array.dtype(), array.size(), ByteOrder.nativeOrder(), (start, count, buffer) -> {
                                values.get(0).read(start, buffer);
                                copy.slice(Index.range(start, start + count)).copyFrom(buffer);
                            }));
            return there.keep(copy.reshape(array.shape()));
        }
    }

    /** Implements {@link NDArray#share}. */
    static SharedArray share(GraphArray array) {
        ArrayScope scope = array.scope();
        scope.refuseInRecording("Sharing an array");
        Sharing sharing = sharingOf(scope);
        Layout layout = array.layout();
        // The loan is the array's scope's, also within a block of compute.
        GraphArray hold = scope.arrayOf(scope.graph().view(scope.owner(), array.handle(), layout));
        long address;
        try {
            scope.graph().expose(scope.owner(), hold.handle());
            FaultChecks.taintOf(scope.graph(), hold.handle()).verify();
            address = settle(hold, sharing);
        } catch (RuntimeException e) {
            hold.close();
            throw e;
        }
        return new Loan(
                hold,
                sharing,
                new DevicePointer(
                        address,
                        array.dtype(),
                        boxed(layout.shape()),
                        boxed(layout.strides()),
                        sharing.streamHandle()));
    }

    /** Implements {@link Scope#wrap}. */
    public static NDArray wrap(ArrayScope scope, DevicePointer pointer) {
        Sharing sharing = sharingOf(scope);
        DType type = pointer.dtype();
        Layout shape = Layout.of(unboxed(pointer.shape()));
        if (shape.size() == 0) {
            return scope.scratch(type, shape.shape());
        }
        // Like all memory, it begins on a boundary and holds no negative position.
        long lowest =
                pointer.address() + new Layout(shape.shape(), unboxed(pointer.strides()), 0).lowest() * type.bytes();
        long start = lowest & -Temporaries.BLOCK_ALIGNMENT;
        Layout layout =
                new Layout(shape.shape(), unboxed(pointer.strides()), (pointer.address() - start) / type.bytes());
        return scope.arrayOf(scope.graph().wrap(scope.owner(), sharing.adopt(start, pointer.stream()), type, layout));
    }

    /** Counts as a write on the scope's stream, which so follows all use before it, and is followed by all after. */
    private static long settle(GraphArray array, Sharing sharing) {
        try (Lease lease = array.scope().graph().lease(array.scope().owner(), List.of(), List.of(array.handle()))) {
            return sharing.touch(lease.written().get(0));
        }
    }

    private static Sharing sharingOf(ArrayScope scope) {
        if (scope.queue() instanceof Sharing sharing) {
            sharing.checkSharable();
            return sharing;
        }
        throw new IllegalArgumentException("Only a GPU's memory can be shared, and "
                + scope.device().id() + " is none; there, share a HostBuffer");
    }

    private static List<Long> boxed(long[] numbers) {
        return LongStream.of(numbers).boxed().toList();
    }

    private static long[] unboxed(List<Long> numbers) {
        return numbers.stream().mapToLong(Long::longValue).toArray();
    }

    private record Loan(GraphArray hold, Sharing sharing, DevicePointer pointer) implements SharedArray {
        @Override
        public void close() {
            try (hold) {
                if (hold.scope().graph().isOpen(hold.handle())) {
                    settle(hold, sharing);
                }
            }
        }
    }
}
