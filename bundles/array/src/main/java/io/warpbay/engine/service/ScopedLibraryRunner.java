package io.warpbay.engine.service;

import io.warpbay.array.NDArray;
import io.warpbay.array.StreamPolicy;
import io.warpbay.engine.graph.LibraryRunner;
import io.warpbay.engine.ops.linalg.Products;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.Engine;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.scope.Ownership;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Handle;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.RecordingPass;
import io.warpbay.engine.storage.Storage;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.memory.View;
import java.util.List;

/** Libraries take arrays, so each call of a schedule gets a scope of its own, in which its operands are arrays. */
record ScopedLibraryRunner(Engine engine) implements LibraryRunner {
    @Override
    public Block run(Owner payer, Op call, List<View> operands, double[] constants) {
        ComputeDevice device = payer.account.device;
        Ownership ownership = new Ownership.Children("Warpbay")
                .open(engine.graphOf(device, this), device, payer.account, payer.ownQueue(), StreamPolicy.SHARED);
        // These operations are not the traced function's, and need not be the same in both of its runs.
        RecordingPass pass = payer.pass();
        RecordingPass.Listener listener = pass == null ? null : pass.replaceListener(null);
        try (ScopeImpl scope = new ScopeImpl(engine, device, ownership, null)) {
            List<NDArray> arrays =
                    operands.stream().map(view -> arrayOn(view, scope)).toList();
            return blockOf(GraphArray.of(Products.compute(call, arrays, constants)));
        } finally {
            if (pass != null) {
                pass.replaceListener(listener);
            }
        }
    }

    private static NDArray arrayOn(View view, ArrayScope scope) {
        GraphState state = scope.graph().state;
        return scope.arrayOf(state.locked(() -> {
            Block block = new Block(view.memory(), scope.owner().account);
            block.borrowed = true;
            Storage storage = new Storage(view.type(), Layout.of(view.layout().highest() + 1));
            state.fill(storage, block);
            return state.adopt(scope.owner(), storage, view.layout());
        }));
    }

    private static Block blockOf(GraphArray result) {
        GraphState state = result.scope().graph().state;
        boolean isWhole = result.layout().isContiguous()
                && state.locked(() -> result.handle().open().layout.size() == result.size());
        Handle whole = GraphArray.of((isWhole ? result : result.copy()).eval()).handle();
        return state.locked(() -> {
            Block block = whole.open().block();
            block.references++;
            return block;
        });
    }
}
