package io.warpbay.internal.compiler.graph;

import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One walk through a graph, which numbers equal values alike. It parts the graph into its {@link Signature} and what a
 * schedule leaves open: the inputs, the constants and the lambdas.
 */
public final class FlatGraph {
    /** Room for more values than this is made only when they come, since a weight can be far too high. */
    private static final int MOST_EXPECTED = 1024;

    /** A graph can be deeper than a thread's stack, so the walk goes only so far down at a time. */
    private static final int MOST_DEPTH = 64;

    /** Nodes outlive this, and must not keep it. */
    private final Object walk = new Object();

    private final SignatureWriter writer;
    private final Signature signature;
    private Node[] values;
    private int valueCount;
    private List<Lambda> lambdas = List.of();

    /** The nodes that the walk has left for being too deep, and those above them. It resumes with the last. */
    private List<Node> suspended = List.of();

    private FlatGraph(
            Node[] results, Op use, @Nullable Layout target, UnaryOperator<Node> stored, SignatureWriter writer) {
        this.writer = writer;
        values = new Node[Math.min(results[0].weight, MOST_EXPECTED)];
        writer.start(values.length);
        for (Node result : results) {
            number(result, stored, 0);
            while (!suspended.isEmpty()) {
                number(suspended.remove(suspended.size() - 1), stored, 0);
            }
        }
        signature = writer.finish(
                use,
                results,
                target,
                lambdas.isEmpty()
                        ? List.of()
                        : lambdas.stream().map(Lambda::routine).toList());
    }

    /**
     * Walks the graph of results that each get a new array.
     *
     * @param stored gives an input that has a node's values, if there is one, and else the node itself
     */
    public static FlatGraph ofResults(UnaryOperator<Node> stored, SignatureWriter writer, Node... results) {
        return new FlatGraph(results, Op.STORE, null, stored, writer);
    }

    /** The same for a result that the last kernel writes to an existing array of its shape. */
    public static FlatGraph ofAssignment(
            Node result, Layout target, UnaryOperator<Node> stored, SignatureWriter writer) {
        return new FlatGraph(new Node[] {result}, Op.STORE, target, stored, writer);
    }

    /** The same for values that the last kernel neither reduces nor stores, since another operation takes its steps. */
    public static FlatGraph ofOperand(Node operand, UnaryOperator<Node> stored, SignatureWriter writer) {
        return new FlatGraph(new Node[] {operand}, Op.LOAD, operand.shape.compact(), stored, writer);
    }

    /** Returns what decides the schedule. */
    public Signature signature() {
        return signature;
    }

    /** Returns the number of distinct inputs. */
    public int inputCount() {
        return writer.inputCount();
    }

    /** Returns one of them. */
    public Input input(int number) {
        return (Input) values[writer.valueOfInput(number)];
    }

    /** Returns the first node that has the value of an entry in the signature. */
    public Node value(int number) {
        return values[number];
    }

    /** Returns the bits of one of a kernel's constants. */
    public long bitsOf(Kernel.Scalar constant) {
        return constant.slot() < 0 ? constant.bits() : writer.constant(constant.slot());
    }

    /** Returns a lambda by its number. */
    public Lambda lambda(int number) {
        return lambdas.get(number);
    }

    /** Numbers a node after its operands. Returns false if it has been suspended instead. */
    private boolean number(Node node, UnaryOperator<Node> stored, int depth) {
        // Each use of a constant is one of its own, so that scalars which happen to be equal need no other kernel.
        if (node.mark == walk || node.op == Op.CONSTANT) {
            return true;
        }
        Node standIn = node.holder == null ? node : stored.apply(node);
        for (Node operand : standIn.operands) {
            if (depth == MOST_DEPTH || !number(operand, stored, depth + 1)) {
                suspend(node, depth);
                return false;
            }
        }
        node.number = append(standIn);
        node.mark = walk;
        node.computed |= !standIn.isLeaf() && (node.op != Op.VIEW || node.operands.length > 1);
        return true;
    }

    /** Puts a node before the deeper ones, which have been suspended just now. */
    private void suspend(Node node, int depth) {
        suspended = suspended.isEmpty() ? new ArrayList<>() : suspended;
        suspended.add(suspended.size() - (MOST_DEPTH - depth), node);
    }

    private int append(Node node) {
        int number = writer.add(node, lambdas.size(), values);
        if (number == valueCount) {
            if (number == values.length) {
                values = Arrays.copyOf(values, 2 * number);
            }
            values[valueCount++] = node;
        }
        if (node instanceof Operation operation && operation.lambda != null) {
            lambdas = lambdas.isEmpty() ? new ArrayList<>() : lambdas;
            lambdas.add(operation.lambda);
        }
        return number;
    }
}
