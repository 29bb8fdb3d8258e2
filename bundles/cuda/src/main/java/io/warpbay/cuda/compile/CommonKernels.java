package io.warpbay.cuda.compile;

import io.warpbay.array.DType;
import io.warpbay.cuda.emit.KernelSpec;
import io.warpbay.cuda.emit.Launch;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.graph.Input;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.SignatureWriter;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.compiler.schedule.Costs;
import io.warpbay.internal.compiler.schedule.Scheduler;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import io.warpbay.internal.runtime.KernelWarmer;
import io.warpbay.internal.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Compiles the kernels of common single operations on contiguous arrays. A fused chain has a kernel of its own. */
@Component
public final class CommonKernels implements KernelWarmer {
    private static final List<Op> UNARY = List.of(Op.NEGATIVE, Op.ABS, Op.SQRT, Op.EXP, Op.LOG, Op.TANH);
    private static final List<Op> BINARY = List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.MAXIMUM, Op.MINIMUM);

    /** Sizes are no part of a kernel, so any matrix with aligned rows stands for all. */
    private static final Layout MATRIX = Layout.of(64, 64);

    @Override
    public int compileCommon(BoundToolkit toolkit, ComputeCapability gpu, Settings settings) {
        KernelCompiler compiler = new KernelCompiler(toolkit, settings);
        List<KernelSpec> kernels = Stream.of(DType.FLOAT32, DType.FLOAT64)
                .flatMap(CommonKernels::of)
                .distinct()
                .toList();
        kernels.forEach(kernel -> compiler.compile(new Unit(kernel.source(), kernel.functions(), true), gpu));
        return kernels.size();
    }

    private static Stream<KernelSpec> of(DType type) {
        Node x = new Matrix(type);
        Node scalar = Node.number(type, 1);
        List<Node> results = new ArrayList<>(List.of(scalar.broadcastTo(MATRIX)));
        UNARY.forEach(op -> results.add(Node.apply(op, x)));
        for (Op op : BINARY) {
            results.add(Node.apply(op, x, new Matrix(type)));
            results.add(Node.apply(op, x, scalar));
        }
        for (Reduction reduction : Reduction.values()) {
            if (reduction != Reduction.FOLD && reduction != Reduction.LOG_OF_SUM && !reduction.squares()) {
                IntStream.rangeClosed(1, 3).forEach(axes -> results.add(x.reduce(reduction, axes, 1)));
            }
        }
        View view = new View(Memory.EMPTY, type, MATRIX);
        return Stream.concat(
                results.stream().flatMap(CommonKernels::kernelsOf),
                Stream.of(Launch.ofMatmul(view, view, view).kernel()));
    }

    private static Stream<KernelSpec> kernelsOf(Node result) {
        FlatGraph graph = FlatGraph.ofResults(node -> node, new SignatureWriter(), result);
        KernelSpec kernel = KernelSpec.of(Program.of(
                        Scheduler.schedule(graph.signature(), Costs.GPU)
                                .kernels()
                                .get(0),
                        graph,
                        operand -> new View(Memory.EMPTY, operand.type(), operand.layout())))
                .get(0);
        return result.reduces() ? Stream.of(kernel, kernel.finishing()) : Stream.of(kernel);
    }

    /** An input whose memory is its own. */
    private static final class Matrix extends Input {
        Matrix(DType type) {
            super(Op.LOAD, type, MATRIX);
        }

        @Override
        public Object memory() {
            return this;
        }

        @Override
        public Layout layout() {
            return MATRIX;
        }
    }
}
