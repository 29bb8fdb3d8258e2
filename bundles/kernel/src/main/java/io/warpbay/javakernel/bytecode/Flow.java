package io.warpbay.javakernel.bytecode;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** The control flow of a method, and what is known before each instruction. */
public final class Flow {
    private final InsnList code;
    private final Inference inference;
    private final Frame<Slot>[] frames;
    private final Map<Integer, Set<Integer>> successors = new HashMap<>();
    private final BitSet targets = new BitSet();
    private int firstFork = Integer.MAX_VALUE;

    public Flow(Body body) {
        code = body.method().instructions;
        inference = new Inference(body);
        try {
            frames = new Analyzer<>(inference) {
                @Override
                protected void newControlFlowEdge(int from, int to) {
                    successors.computeIfAbsent(from, unused -> new HashSet<>()).add(to);
                    int type = code.get(from).getType();
                    if (type == AbstractInsnNode.JUMP_INSN
                            || type == AbstractInsnNode.TABLESWITCH_INSN
                            || type == AbstractInsnNode.LOOKUPSWITCH_INSN) {
                        targets.set(to);
                        firstFork = Math.min(firstFork, Math.min(from, to));
                    }
                }
            }.analyze(body.owner().getName(), body.method());
        } catch (AnalyzerException e) {
            throw e.getCause() instanceof Refusal refusal
                    ? refusal
                    : new Refusal("bytecode that is not valid (" + e.getMessage() + ")", "Compile it again.");
        }
    }

    public boolean isReached(AbstractInsnNode instruction) {
        return frames[code.indexOf(instruction)] != null;
    }

    public boolean isTarget(LabelNode label) {
        return targets.get(code.indexOf(label));
    }

    /** Tells whether an instruction stands before all branches and loops. */
    public boolean runsOnce(AbstractInsnNode instruction) {
        return code.indexOf(instruction) < firstFork;
    }

    public String nameOf(LabelNode label) {
        return "at" + code.indexOf(label);
    }

    public Frame<Slot> before(AbstractInsnNode instruction) {
        return frames[code.indexOf(instruction)];
    }

    /** Returns a frame after an instruction. Values that are only moved keep their identity. */
    public Frame<Slot> after(AbstractInsnNode instruction, Frame<Slot> before) {
        Frame<Slot> after = new Frame<>(before);
        try {
            after.execute(instruction, inference);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(e);
        }
        return after;
    }

    /** Tells whether an array that an allocation made in an earlier round of a loop may still be used. */
    public boolean outlivesItsRound(AbstractInsnNode allocation) {
        Frame<Slot> frame = before(allocation);
        return IntStream.range(0, frame.getLocals())
                .anyMatch(local ->
                        frame.getLocal(local).origins().contains(allocation) && isReadLater(local, allocation));
    }

    private boolean isReadLater(int local, AbstractInsnNode start) {
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(code.indexOf(start)));
        while (!open.isEmpty()) {
            int at = open.pop();
            if (code.get(at) instanceof VarInsnNode access && access.var == local) {
                if (access.getOpcode() == Opcodes.ALOAD) {
                    return true;
                }
            } else if (!seen.get(at)) {
                seen.set(at);
                open.addAll(successors.getOrDefault(at, Set.of()));
            }
        }
        return false;
    }
}
