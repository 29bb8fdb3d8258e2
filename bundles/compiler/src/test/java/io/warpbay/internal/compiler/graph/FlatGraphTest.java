package io.warpbay.internal.compiler.graph;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FlatGraphTest {
    private static final Layout SHAPE = Layout.of(8);

    @Test
    void aGraphOfAnyDepthHasEachDistinctValueOnceAndAfterItsOperands() {
        SignatureWriter writer = new SignatureWriter();
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            // The long stands for a value: equal operations on equal values give the same one.
            List<Node> nodes = new ArrayList<>(List.of(new Vector()));
            List<Long> values = new ArrayList<>(List.of(1L));
            for (int i = 0, size = 1 + random.nextInt(600); i < size; i++) {
                int other = random.nextInt(nodes.size());
                int last = nodes.size() - 1;
                Node twin = Node.apply(Op.NEGATIVE, nodes.get(other));
                Node sum = Node.apply(Op.ADD, Node.apply(Op.NEGATIVE, nodes.get(other)), twin);
                long ofTwin = valueOf(Op.NEGATIVE, values.get(other));
                long ofSum = valueOf(Op.ADD, ofTwin, ofTwin);
                boolean deepFirst = random.nextBoolean();
                nodes.add(
                        Node.apply(Op.SUBTRACT, deepFirst ? nodes.get(last) : sum, deepFirst ? sum : nodes.get(last)));
                values.add(valueOf(
                        Op.SUBTRACT, deepFirst ? values.get(last) : ofSum, deepFirst ? ofSum : values.get(last)));
            }

            List<Long> walked = new ArrayList<>();
            for (Signature.Entry entry : FlatGraph.ofResults(node -> node, writer, nodes.get(nodes.size() - 1))
                    .signature()
                    .entries()) {
                walked.add(
                        entry.op() == Op.LOAD
                                ? 1
                                : valueOf(
                                        entry.op(),
                                        IntStream.of(entry.operands())
                                                .mapToLong(walked::get)
                                                .toArray()));
            }

            assertThat(walked).doesNotHaveDuplicates().endsWith(valueOf(Op.STORE, values.get(values.size() - 1)));
        }
    }

    private static long valueOf(Op op, long... operands) {
        return LongStream.of(operands)
                .reduce(op.name().hashCode(), (hash, operand) -> new SplittableRandom(31 * hash + operand).nextLong());
    }

    private static final class Vector extends Input {
        Vector() {
            super(Op.LOAD, DType.FLOAT32, SHAPE);
        }

        @Override
        public Object memory() {
            return this;
        }

        @Override
        public Layout layout() {
            return SHAPE;
        }
    }
}
