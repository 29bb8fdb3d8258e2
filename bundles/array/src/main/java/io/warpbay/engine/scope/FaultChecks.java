package io.warpbay.engine.scope;

import io.warpbay.array.DType;
import io.warpbay.engine.fault.Check;
import io.warpbay.engine.fault.Taint;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.Place;
import io.warpbay.engine.storage.RecordingPass;
import io.warpbay.engine.storage.TaintFlow;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.FaultFlag;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Ties arrays to the checks whose outcome their values depend on. */
public final class FaultChecks {
    private static final Layout FLAG = Layout.of();

    private FaultChecks() {}

    /**
     * Runs work that can meet a bad index or a routine's fault. It is given a flag for that, also as an array, and all
     * that it computes from that array depends on the outcome. So do the owner's next events, until one has reported
     * it.
     */
    static <T> T run(Graph graph, Owner owner, @Nullable Routine routine, BiFunction<Handle, FaultFlag, T> work) {
        FaultFlag flag = owner.queue().flag();
        List<Routine> routines = routine == null ? List.of() : List.of(routine);
        RecordingPass pass = owner.pass();
        Check check = pass != null && pass.isNoted() ? null : new Check(flag, routines);
        if (pass != null) {
            pass.canFail = true;
            pass.routines.addAll(routines);
        }
        try {
            Handle array = graph.state.locked(() -> {
                Handle handle = graph.state.adopt(owner, DType.INT64, FLAG, new Block(flag, owner.account));
                TaintFlow.start(owner, handle.open().place(), check == null ? null : Taint.of(check));
                return handle;
            });
            try {
                return work.apply(array, flag);
            } finally {
                graph.close(array);
            }
        } finally {
            if (check != null) {
                owner.checks.add(check);
            }
        }
    }

    /** Returns the checks that an array's values depend on. */
    public static Taint taintOf(Graph graph, Handle handle) {
        return graph.state.locked(() -> handle.open().block == null
                ? TaintFlow.of(Place.of(handle.open().expression))
                : handle.placeIn(handle.open()).taint());
    }
}
