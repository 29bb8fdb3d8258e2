package io.warpbay.internal.compiler.graph;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Tells whether growing graphs stay within a number of nodes. A node's weight counts a shared operand once for each
 * path to it, so this counts again, and mostly needs to visit only the nodes that are new since the last time.
 */
public final class SizeLimit {
    private final int most;

    /**
     * Marks the nodes that have been counted together. They include all that they depend on. A walk unmarks some, which
     * are then counted twice until the next fresh count.
     */
    private Object mark = new Object();

    private int counted;

    /** Takes the most nodes that a graph may have. */
    public SizeLimit(int most) {
        this.most = most;
    }

    /** Tells whether a node and all that it depends on are within the limit. */
    public boolean allows(Node root) {
        if (root.weight > most) {
            count(root);
            if (counted > most) {
                mark = new Object();
                counted = 0;
                count(root);
            }
            root.weight = counted;
        }
        return root.weight <= most;
    }

    private void count(Node root) {

        // Mostly the root alone is new.
        Deque<Node> open = null;
        for (Node node = root; node != null; node = open == null ? null : open.poll()) {
            if (node.mark != mark) {
                node.mark = mark;
                counted++;
                for (Node operand : node.operands) {
                    if (operand.mark != mark) {
                        open = open == null ? new ArrayDeque<>(4) : open;
                        open.push(operand);
                    }
                }
            }
        }
    }
}
