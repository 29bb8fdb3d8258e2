package io.warpbay.internal.compiler.schedule;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.SignatureWriter;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/** Prints how long graphs of 10,000 and of 100,000 operations take to be scheduled. It is a benchmark, and no test. */
final class SchedulingSpeed {
    private static final Layout SHAPE = Layout.of(64, 64);

    private SchedulingSpeed() {}

    public static void main(String[] args) {
        Map<String, UnaryOperator<Node>> fiveOperations = new TreeMap<>(Map.of(
                "a chain",
                x -> Node.apply(
                        Op.ADD, Node.apply(Op.EXP, Node.apply(Op.ABS, x)), Node.apply(Op.SIN, Node.apply(Op.COS, x))),
                "reductions and views",
                x -> Node.apply(
                                Op.TANH,
                                Node.apply(
                                        Op.SUBTRACT,
                                        x,
                                        x.reduce(Reduction.MEAN, 0b10, 1).view(Layout.of(64, 1))))
                        .view(SHAPE.select(1, 0))));
        fiveOperations.forEach((name, round) -> {
            millis(round, 20_000);
            double[] small = new double[3];
            double[] large = new double[3];
            for (int i = 0; i < 3; i++) {
                small[i] = DoubleStream.generate(() -> millis(round, 2_000))
                        .limit(10)
                        .average()
                        .orElseThrow();
                large[i] = millis(round, 20_000);
            }
            Arrays.sort(small);
            Arrays.sort(large);
            System.out.printf("%s: %.0f ms and %.0f ms, %.1f times%n", name, small[1], large[1], large[1] / small[1]);
        });
    }

    private static double millis(UnaryOperator<Node> round, int rounds) {
        Node x = Node.number(DType.FLOAT32, 1).broadcastTo(SHAPE);
        for (int i = 0; i < rounds; i++) {
            x = round.apply(x);
        }
        long start = System.nanoTime();
        Scheduler.schedule(
                FlatGraph.ofResults(node -> node, new SignatureWriter(), x).signature(), Costs.GPU);
        return (System.nanoTime() - start) / 1e6;
    }
}
