package io.warpbay.engine.service;

import io.warpbay.engine.io.ArrayText;
import io.warpbay.engine.io.TransferOps;
import io.warpbay.engine.ops.elementwise.ElementwiseOps;
import io.warpbay.engine.ops.elementwise.LambdaOps;
import io.warpbay.engine.ops.elementwise.ScalarFirstOps;
import io.warpbay.engine.ops.elementwise.SpecialOps;
import io.warpbay.engine.ops.fft.FourierOps;
import io.warpbay.engine.ops.index.IndexingOps;
import io.warpbay.engine.ops.index.ShapeOps;
import io.warpbay.engine.ops.linalg.LinalgOps;
import io.warpbay.engine.ops.network.NetworkOps;
import io.warpbay.engine.ops.reduce.ReductionOps;
import io.warpbay.engine.ops.signal.SignalOps;
import io.warpbay.engine.ops.sort.SortingOps;
import io.warpbay.engine.ops.statistics.ClosenessOps;
import io.warpbay.engine.ops.statistics.NanOps;
import io.warpbay.engine.ops.statistics.SampleOps;
import io.warpbay.engine.ops.table.TableOps;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.Handle;

/** The array that programs get: the core, and one interface from each package of operations. */
final class ArrayImpl extends GraphArray
        implements ElementwiseOps,
                LambdaOps,
                ScalarFirstOps,
                SpecialOps,
                ClosenessOps,
                ReductionOps,
                SampleOps,
                NanOps,
                TableOps,
                SignalOps,
                NetworkOps,
                ShapeOps,
                IndexingOps,
                SortingOps,
                LinalgOps,
                FourierOps,
                TransferOps {
    ArrayImpl(ArrayScope scope, Handle handle) {
        super(scope, handle);
    }

    @Override
    public String toString() {
        String head = dtype() + " " + layout() + " on " + device().id();
        if (!isOpen()) {
            return head + ", closed";
        }
        try {
            return head + "\n" + ArrayText.valuesOf(this);
        } catch (IndexOutOfBoundsException | ArithmeticException fault) {
            return head + ", invalid: " + fault.getMessage();
        }
    }
}
