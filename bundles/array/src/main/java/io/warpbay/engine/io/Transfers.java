package io.warpbay.engine.io;

import io.warpbay.array.DType;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.NDArray;
import io.warpbay.device.Event;
import io.warpbay.engine.expression.Formula;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.FaultChecks;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.Owner;
import io.warpbay.internal.compiler.layout.Parts;
import io.warpbay.internal.device.Lease;
import io.warpbay.internal.memory.View;
import java.nio.Buffer;
import java.util.List;
import java.util.function.Consumer;

/** Moves values between an array and the host, through a staged copy where the type or the layout differs. */
final class Transfers {
    private Transfers() {}

    /** Fills the array from a buffer with exactly enough elements. */
    static void upload(GraphArray array, Buffer source, DType type) {
        ArrayScope scope = array.workScope();
        scope.refuseInRecording("Copying from the host");
        checkLength(array, source, type);
        Owner owner = scope.owner();
        Consumer<View> fill = view -> owner.queue().upload(source, view);
        if (isLaidOutAs(array, type)) {
            scope.graph().overwrite(owner, array.handle(), fill);
            return;
        }
        scope.graph().checkOpen(array.handle());
        try (GraphArray staged = scope.create(type, array.layout().compact(), fill)) {
            array.write(scope, nodes -> nodes[0].as(array.dtype()), staged.handle());
        }
    }

    /** The reverse of {@link #upload}. */
    static void download(GraphArray array, Buffer target, DType type) {
        ArrayScope scope = array.workScope();
        scope.refuseInRecording("Reading values, which some functions do to learn a shape or a failure,");
        checkLength(array, target, type);

        if (isLaidOutAs(array, type)) {
            try (Lease lease = array.lease(List.of(array), List.of())) {
                lease.checkFaults();
                lease.queue().download(lease.read().get(0), target);
            }
        } else if (array.size() == 0) {
            scope.graph().checkOpen(array.handle());
        } else {
            // Stored first, so that reading it again needs no second computation.
            scope.graph()
                    .lease(scope.owner(), List.of(array.handle()), List.of())
                    .close();
            try (GraphArray staged =
                    scope.defer(array.layout().compact(), nodes -> nodes[0].as(type), array.handle())) {
                download(staged, target, type);
            }
        }
    }

    /** Implements {@link NDArray#copyFromAsync}. */
    static Event uploadAsync(GraphArray array, HostBuffer source) {
        ArrayScope scope = array.workScope();
        try (GraphArray host = scope.accept(source.asArray(array.dtype(), array.shape()))) {
            array.write(scope, Formula.IDENTITY, host.handle());
            return markFor(array, scope);
        }
    }

    /** Implements {@link NDArray#copyToAsync}. */
    static Event downloadAsync(GraphArray array, HostBuffer target) {
        ArrayScope scope = array.workScope();
        try (GraphArray host = scope.accept(target.asArray(array.dtype(), array.shape()))) {
            // Computing straight into host memory would hold the multiprocessors for the whole transfer.
            array.eval();
            host.write(scope, Formula.IDENTITY, array.handle());
            return markFor(host, scope);
        }
    }

    /** Returns an event that reports the faults of the values that were written, and no others. */
    private static Event markFor(GraphArray written, ArrayScope scope) {
        scope.refuseInRecording("Waiting, or an event,");
        Event end = scope.queue().mark();
        return written.size() == 0
                ? end
                : FaultChecks.taintOf(scope.graph(), written.handle()).reportedAt(end);
    }

    /** Tells whether there are elements, and a buffer of the type holds them bit for bit. */
    private static boolean isLaidOutAs(GraphArray array, DType type) {
        DType own = array.dtype();
        return array.size() > 0
                && array.layout().isContiguous()
                && (type == own || (type.isInteger() && own.isInteger() && type.bytes() == own.bytes()));
    }

    private static void checkLength(GraphArray array, Buffer buffer, DType type) {
        if (buffer.remaining() != array.size() * Parts.count(type)) {
            throw new IllegalArgumentException("The array of shape " + array.layout() + " has " + array.size()
                    + " elements, but the host side has " + buffer.remaining());
        }
    }
}
