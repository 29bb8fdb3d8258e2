package io.warpbay.internal.compiler.schedule;

import static io.warpbay.internal.compiler.graph.Node.apply;
import static io.warpbay.internal.compiler.kernel.Op.MULTIPLY;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.graph.Input;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.Signature;
import io.warpbay.internal.compiler.graph.SignatureWriter;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Schedule;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.List;

/** Builds graphs, and reads a kernel as its name in a profile, with the numbers of arrays that it reads and writes. */
final class Graphs {
    private Graphs() {}

    static Node times(Node x, double factor) {
        return apply(MULTIPLY, x, Node.real(x.type, factor));
    }

    static Node input(long... shape) {
        return new Stored(DType.FLOAT32, Layout.of(shape));
    }

    static Signature signature(Node... results) {
        return FlatGraph.ofResults(node -> node, new SignatureWriter(), results).signature();
    }

    static Schedule schedule(Node... results) {
        return Scheduler.schedule(signature(results), Costs.GPU);
    }

    static List<String> kernels(Node... results) {
        return schedule(results).kernels().stream()
                .map(kernel -> kernel.steps().describe("map") + " "
                        + kernel.inputs().size() + ">" + kernel.outputs().size())
                .toList();
    }

    static List<String> reasons(Node result) {
        return schedule(result).kernels().stream().map(Kernel::reason).toList();
    }

    static final class Stored extends Input {
        Stored(DType type, Layout layout) {
            super(Op.LOAD, type, layout);
        }

        @Override
        public Object memory() {
            return this;
        }

        @Override
        public Layout layout() {
            return shape();
        }
    }
}
