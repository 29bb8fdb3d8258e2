package io.warpbay.engine.graph;

import io.warpbay.internal.backend.Layout;
import io.warpbay.internal.backend.Op;
import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.Routine;
import io.warpbay.internal.backend.Step;
import java.util.ArrayList;

/** A node, with the sources that its holder keeps alive for it. */
final class Expression {
    final Node root;
    final Source[] sources;

    Expression(Node root, Source... sources) {
        this.root = root;
        this.sources = sources;
    }

    boolean reads(Source source) {
        return isAmong(source, sources);
    }

    static boolean isAmong(Source source, Source[] sources) {
        for (Source each : sources) {
            if (each == source) {
                return true;
            }
        }
        return false;
    }

    boolean readsExposedMemory() {
        for (Source each : sources) {
            if (each.block.isExposed()) {
                return true;
            }
        }
        return false;
    }

    /** Lists the steps that compute the expression in a shape, from where its sources are now. */
    Program toProgram(Layout space) {
        Program program = new Program(
                space,
                new ArrayList<>(root.weight),
                new ArrayList<>(sources.length),
                new ArrayList<>(),
                new ArrayList<>(0),
                null);
        append(root, program, new Object());
        return program;
    }

    private static int append(Node node, Program program, Object walk) {
        if (node.walk == walk) {
            return node.number;
        }
        Node[] operands = node.operands;
        int a = operands.length > 0 ? append(operands[0], program, walk) : 0;
        int b = operands.length > 1 ? append(operands[1], program, walk) : 0;
        int c = operands.length > 2 ? append(operands[2], program, walk) : 0;
        if (node instanceof Source source) {
            a = program.inputs().size();
            program.inputs().add(source.view(program.space()));
        } else if (node.op == Op.CONSTANT) {
            a = program.constants().size();
            program.constants().add(node.bits);
        } else {
            node.computed = true;
        }
        node.walk = walk;
        node.number = program.steps().size();
        Routine routine = null;
        if (node instanceof Call call) {
            program.lambdas().add(call.lambda);
            routine = call.lambda.routine();
        }
        program.steps().add(new Step(node.op, node.type, a, b, c, routine));
        return node.number;
    }
}
