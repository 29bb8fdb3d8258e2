package io.warpbay.internal.compiler.graph;

import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the entries of a {@link Signature}, each distinct value once, and collects the constants. It can serve the
 * next walk once nothing uses the last or its signature: a small call's time goes with the bytes that it allocates.
 */
public final class SignatureWriter {
    private long[] words = new long[32];
    private int length;

    private long[] constants = new long[2];
    private int constantCount;

    /** The numbers of the values that are inputs. */
    private int[] inputs = new int[4];

    private int inputCount;

    /** For each value, where its words and its constants start, and its hash. */
    private int[] index = new int[24];

    private int valueCount;

    /** An open hash table of the values' numbers, counted from one, and the part of it that is in use. */
    private int[] table = new int[16];

    private int slots;

    /** The hashes of the entry that is being written, and of the words before it. */
    private long hashOfEntry;

    private long hashOfWords;

    void start(int expectedValues) {
        length = 0;
        constantCount = 0;
        inputCount = 0;
        valueCount = 0;
        hashOfWords = 0;
        clearTable(4 * Integer.highestOneBit(expectedValues));
    }

    /**
     * Returns the number of a node's value, which is the next one unless an equal value has come before.
     *
     * @param lambda the number of the node's lambda, if it has one
     * @param values the nodes of the values so far
     */
    int add(Node node, int lambda, Node[] values) {
        int firstWord = length;
        int firstConstant = constantCount;
        hashOfEntry = 0;
        describe(node, lambda);
        long identity = hashOfEntry;
        for (int i = firstConstant; i < constantCount; i++) {
            identity = mix(identity, constants[i]);
        }
        if (node instanceof Input input) {
            identity = mix(
                    mix(identity, System.identityHashCode(input.memory())),
                    input.layout().offset());
        }
        int hash = fold(identity);
        int slot = hash & (slots - 1);
        for (; table[slot] != 0; slot = (slot + 1) & (slots - 1)) {
            int earlier = table[slot] - 1;
            if (index[3 * earlier + 2] == hash && hasEntryOf(earlier) && isSameInput(values[earlier], node)) {
                length = firstWord;
                constantCount = firstConstant;
                return earlier;
            }
        }
        return keep(node, slot, hash);
    }

    /** Writes the entry of the results. */
    Signature finish(Op use, Node[] results, @Nullable Layout target, List<Routine> routines) {
        hashOfEntry = 0;
        add(Signature.header(use, results[0].type, null, target != null, false, results.length));
        addOperands(results);
        if (target != null) {
            addLayout(target, 0);
        }
        return new Signature(words, length, fold(mix(hashOfWords, hashOfEntry)), routines);
    }

    int inputCount() {
        return inputCount;
    }

    int valueOfInput(int input) {
        return inputs[input];
    }

    long constant(int slot) {
        return constants[slot];
    }

    private int keep(Node node, int slot, int hash) {
        int number = valueCount++;
        table[slot] = valueCount;
        hashOfWords = mix(hashOfWords, hashOfEntry);
        if (3 * valueCount + 3 > index.length) {
            index = Arrays.copyOf(index, 2 * index.length);
        }
        index[3 * number + 2] = hash;
        index[3 * valueCount] = length;
        index[3 * valueCount + 1] = constantCount;
        if (node instanceof Input) {
            if (inputCount == inputs.length) {
                inputs = Arrays.copyOf(inputs, 2 * inputCount);
            }
            inputs[inputCount++] = number;
        }
        if (2 * valueCount >= slots) {
            growTable();
        }
        return number;
    }

    private void describe(Node node, int lambda) {
        if (!(node instanceof Operation operation)) {
            add(Signature.header(node.op, node.type, null, node instanceof Input, false, node.operands.length));
            addOperands(node.operands);
            if (node instanceof Input input) {
                addLayout(input.layout(), 0);
            }
            return;
        }
        Layout layout = operation.layout;
        boolean hasLambda = operation.lambda != null;
        add(Signature.header(node.op, node.type, operation.reduction, layout != null, hasLambda, node.operands.length));
        addOperands(node.operands);
        if (hasLambda) {
            add(lambda);
        }
        if (Signature.hasAxes(node.op)) {
            add(operation.axes);
        }
        if (layout != null) {
            addLayout(layout, layout.offset());
        }
    }

    /** Tells whether an earlier value has the words and the constants that have just been written. */
    private boolean hasEntryOf(int earlier) {
        int a = 3 * earlier;
        int b = 3 * valueCount;
        return Arrays.equals(words, index[a], index[a + 3], words, index[b], length)
                && Arrays.equals(constants, index[a + 1], index[a + 4], constants, index[b + 1], constantCount);
    }

    /** Of nodes with equal entries, only inputs can differ. */
    private static boolean isSameInput(Node earlier, Node node) {
        return !(node instanceof Input input)
                || (earlier instanceof Input other
                        && input.memory() == other.memory()
                        && input.layout().offset() == other.layout().offset());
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
        hashOfEntry = mix(hashOfEntry, word);
    }

    private static long mix(long hash, long word) {
        return Long.rotateLeft(hash, 21) + word * 0x9e3779b97f4a7c15L;
    }

    private static int fold(long hash) {
        return (int) (((hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L) >>> 32);
    }
}
