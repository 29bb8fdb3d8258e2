package io.warpbay.engine.graph;

import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.Owner;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.memory.View;
import java.util.List;

/** Has libraries compute the parts of a schedule that are theirs. It is called without the graph's lock. */
@FunctionalInterface
public interface LibraryRunner {
    /** Enqueues a call on the payer's stream, and returns a block that has just its result, with one reference. */
    Block run(Owner payer, Op call, List<View> operands, double[] constants);
}
