package io.warpbay.internal.compiler.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Routine;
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

    /** Nodes outlive this, and must not keep it. */
    private final Object walk = new Object();

    private Node[] values;
    private int valueCount;
    /** The numbers of the values that are inputs. */
    private int[] inputs;

    private int inputCount;
    private List<Lambda> lambdas = List.of();
    private List<Routine> routines = List.of();
    private long[] words;
    private int length;

    /** Of the entries so far, so that the words need no second pass. */
    private int hashOfWords;

    private long[] constants;
    private int constantCount;

    /** For each value, where its words and its constants start, and its hash. */
    private int[] index;

    /** An open hash table of the values' numbers, counted from one, and the part of it that is in use. */
    private int[] table;

    private int slots;

    private final Signature signature;

    private FlatGraph(
            Node[] results, Op use, @Nullable Layout target, UnaryOperator<Node> stored, WalkBuffers buffers) {
        int expected = Math.min(results[0].weight, MOST_EXPECTED);
        values = new Node[expected];
        inputs = buffers.inputs;
        words = buffers.words;
        constants = buffers.constants;
        index = buffers.index;
        table = buffers.table;
        clearTable(4 * Integer.highestOneBit(expected));
        for (Node result : results) {
            number(result, stored);
        }
        int last = length;
        add(Signature.header(use, results[0].type, null, target != null, false, results.length));
        addOperands(results);
        if (target != null) {
            addLayout(target, 0);
        }
        signature = new Signature(words, length, 31 * hashOfWords + Signature.hash(words, last, length), routines);
        buffers.inputs = inputs;
        buffers.words = words;
        buffers.constants = constants;
        buffers.index = index;
        buffers.table = table;
    }

    /**
     * Walks the graph of results that each get a new array.
     *
     * @param stored gives an input that has a node's values, if there is one, and else the node itself
     */
    public static FlatGraph ofResults(UnaryOperator<Node> stored, WalkBuffers buffers, Node... results) {
        return new FlatGraph(results, Op.STORE, null, stored, buffers);
    }

    /** The same for a result that the last kernel writes to an existing array of its shape. */
    public static FlatGraph ofAssignment(Node result, Layout target, UnaryOperator<Node> stored, WalkBuffers buffers) {
        return new FlatGraph(new Node[] {result}, Op.STORE, target, stored, buffers);
    }

    /** The same for values that the last kernel neither reduces nor stores, since another operation takes its steps. */
    public static FlatGraph ofOperand(Node operand, UnaryOperator<Node> stored, WalkBuffers buffers) {
        return new FlatGraph(new Node[] {operand}, Op.LOAD, operand.shape.compact(), stored, buffers);
    }

    /** Returns what decides the schedule. */
    public Signature signature() {
        return signature;
    }

    /** Returns the number of distinct inputs. */
    public int inputCount() {
        return inputCount;
    }

    /** Returns one of them. */
    public Input input(int number) {
        return (Input) values[inputs[number]];
    }

    /** Returns the first node that has the value of an entry in the signature. */
    public Node value(int number) {
        return values[number];
    }

    /** Returns the bits of one of a kernel's constants. */
    public long bitsOf(Kernel.Scalar constant) {
        return constant.slot() < 0 ? constant.bits() : constants[constant.slot()];
    }

    /** Returns a lambda by its number. */
    public Lambda lambda(int number) {
        return lambdas.get(number);
    }

    /** Keeps a stack of its own, since a graph can be deeper than the thread's. */
    private void number(Node root, UnaryOperator<Node> stored) {
        // A null lies above each node whose operands have been pushed.
        @Nullable Node[] open = new Node[Math.min(root.weight, 30) + 2];
        open[0] = root;
        for (int size = 1; size > 0; ) {
            Node node = open[--size];
            if (node == null) {
                node = requireNonNull(open[--size]);
                finish(node, node);
            } else if (isWaiting(node)) {
                Node standIn = node.holder == null ? node : stored.apply(node);
                if (standIn.isLeaf()) {
                    finish(node, standIn);
                    continue;
                }
                if (size + 2 + node.operands.length > open.length) {
                    open = Arrays.copyOf(open, 2 * (size + 2 + node.operands.length));
                }
                open[size++] = node;
                open[size++] = null;
                for (int i = node.operands.length - 1; i >= 0; i--) {
                    if (isWaiting(node.operands[i])) {
                        open[size++] = node.operands[i];
                    }
                }
            }
        }
    }

    private void finish(Node node, Node standIn) {
        node.number = append(standIn);
        node.mark = walk;
        node.computed |= !standIn.isLeaf() && (node.op != Op.VIEW || node.operands.length > 1);
    }

    /** Each use of a constant is one of its own, so that scalars which happen to be equal need no other kernel. */
    private boolean isWaiting(Node node) {
        return node.mark != walk && node.op != Op.CONSTANT;
    }

    /** Returns the number of a node's value, which is a new one unless an equal value has come before. */
    private int append(Node node) {
        int number = valueCount;
        if (3 * number + 6 > index.length) {
            index = Arrays.copyOf(index, 2 * index.length);
        }
        if (2 * number + 2 > slots) {
            growTable();
        }
        index[3 * number] = length;
        index[3 * number + 1] = constantCount;
        describe(node);
        index[3 * number + 3] = length;
        index[3 * number + 4] = constantCount;
        int ofWords = Signature.hash(words, index[3 * number], length);
        int hash = ofWords + Signature.hash(constants, index[3 * number + 1], constantCount);
        if (node instanceof Input input) {
            hash += System.identityHashCode(input.memory())
                    + Long.hashCode(input.layout().offset() * 0x9e3779b1L);
        }
        index[3 * number + 2] = hash;
        int slot = hash & (slots - 1);
        for (; table[slot] != 0; slot = (slot + 1) & (slots - 1)) {
            if (isEqual(table[slot] - 1, number, node)) {
                length = index[3 * number];
                constantCount = index[3 * number + 1];
                return table[slot] - 1;
            }
        }
        table[slot] = number + 1;
        hashOfWords = 31 * hashOfWords + ofWords;
        if (number == values.length) {
            values = Arrays.copyOf(values, 2 * number);
        }
        values[valueCount++] = node;
        if (node instanceof Input) {
            if (inputCount == inputs.length) {
                inputs = Arrays.copyOf(inputs, 2 * inputCount);
            }
            inputs[inputCount++] = number;
        }
        return number;
    }

    private void describe(Node node) {
        if (!(node instanceof Operation operation)) {
            add(Signature.header(node.op, node.type, null, node instanceof Input, false, node.operands.length));
            addOperands(node.operands);
            if (node instanceof Input input) {
                addLayout(input.layout(), 0);
            }
            return;
        }
        Layout layout = operation.layout;
        Lambda lambda = operation.lambda;
        add(Signature.header(
                node.op, node.type, operation.reduction, layout != null, lambda != null, node.operands.length));
        addOperands(node.operands);
        if (lambda != null) {
            if (lambdas.isEmpty()) {
                lambdas = new ArrayList<>();
                routines = new ArrayList<>();
            }
            add(lambdas.size());
            lambdas.add(lambda);
            routines.add(lambda.routine());
        }
        if (Signature.hasAxes(node.op)) {
            add(operation.axes);
        }
        if (layout != null) {
            addLayout(layout, layout.offset());
        }
    }

    private boolean isEqual(int earlier, int number, Node node) {
        int a = 3 * earlier;
        int b = 3 * number;
        return index[a + 2] == index[b + 2]
                && Arrays.equals(words, index[a], index[a + 3], words, index[b], index[b + 3])
                && Arrays.equals(constants, index[a + 1], index[a + 4], constants, index[b + 1], index[b + 4])
                && (!(node instanceof Input input)
                        || (values[earlier] instanceof Input other
                                && input.memory() == other.memory()
                                && input.layout().offset() == other.layout().offset()));
    }

    private void clearTable(int size) {
        slots = size;
        if (size > table.length) {
            table = new int[size];
        } else {
            Arrays.fill(table, 0, size, 0);
        }
    }

    private void growTable() {
        clearTable(2 * slots);
        for (int number = 0; number < valueCount; number++) {
            int slot = index[3 * number + 2] & (slots - 1);
            while (table[slot] != 0) {
                slot = (slot + 1) & (slots - 1);
            }
            table[slot] = number + 1;
        }
    }

    private void addOperands(Node[] operands) {
        for (Node operand : operands) {
            if (operand instanceof Constant constant) {
                if (constantCount == constants.length) {
                    constants = Arrays.copyOf(constants, 2 * constantCount);
                }
                constants[constantCount++] = constant.bits;
                add(Signature.constant(operand.type));
            } else {
                add(operand.number);
            }
        }
    }

    private void addLayout(Layout layout, long offset) {
        add(layout.rank());
        for (int axis = 0; axis < layout.rank(); axis++) {
            add(layout.length(axis));
            add(layout.length(axis) == 1 ? 0 : layout.stride(axis));
        }
        add(offset);
    }

    private void add(long word) {
        if (length == words.length) {
            words = Arrays.copyOf(words, 2 * length);
        }
        words[length++] = word;
    }
}
