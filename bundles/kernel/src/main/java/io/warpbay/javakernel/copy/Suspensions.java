package io.warpbay.javakernel.copy;

import io.warpbay.javakernel.bytecode.Slot;
import io.warpbay.javakernel.host.HostThread;
import io.warpbay.kernel.GridThread;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Rewrites the calls of one method in which a thread may wait. If it does, the method saves its variables in the
 * {@link HostThread} and returns. When it is called again, it restores them and repeats that call.
 */
final class Suspensions {
    private static final String HOST = Type.getInternalName(HostThread.class);
    private static final Type OBJECT = Type.getType(Object.class);

    private final MethodNode method;

    /** A new variable for the thread, since the method may reuse its parameter. The operand stack follows it. */
    private final int thread;

    private final List<LabelNode> entries = new ArrayList<>();
    private final InsnList restoring = new InsnList();

    Suspensions(MethodNode method) {
        this.method = method;
        this.thread = method.maxLocals;
    }

    int firstFreeVariable() {
        return thread + 1 + 2 * method.maxStack;
    }

    /** Takes a call, and the frame just before it. */
    void allowAt(MethodInsnNode call, Frame<Slot> frame) {
        List<Variable> variables = new ArrayList<>();
        for (int local = 0; local < frame.getLocals(); local++) {
            if (!frame.getLocal(local).type().equals(Slot.UNUSABLE.type())) {
                variables.add(new Variable(frame.getLocal(local).type(), local));
            }
        }
        List<Variable> stack = new ArrayList<>();
        for (int i = 0; i < frame.getStackSize(); i++) {
            stack.add(new Variable(frame.getStack(i).type(), thread + 1 + 2 * i));
        }
        variables.addAll(stack);

        LabelNode again = new LabelNode();
        InsnList before = new InsnList();
        stack.forEach(value -> before.insert(value.store()));
        before.add(again);
        stack.forEach(value -> before.add(value.load()));
        method.instructions.insertBefore(call, before);
        method.instructions.insert(call, saving(variables));
        addEntry(variables, again);
    }

    /** Begins the method with the way back to each of those calls. */
    void finish() {
        if (entries.isEmpty()) {
            return;
        }
        LabelNode start = new LabelNode();
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, threadParameter()));
        code.add(new TypeInsnNode(Opcodes.CHECKCAST, HOST));
        code.add(new VarInsnNode(Opcodes.ASTORE, thread));
        code.add(ask("isWaiting", Type.BOOLEAN_TYPE));
        code.add(new JumpInsnNode(Opcodes.IFEQ, start));
        code.add(ask("restoreInt", Type.INT_TYPE));
        code.add(new TableSwitchInsnNode(0, entries.size() - 1, start, entries.toArray(LabelNode[]::new)));
        code.add(restoring);
        code.add(start);
        method.instructions.insert(code);
    }

    private InsnList saving(List<Variable> variables) {
        LabelNode onward = new LabelNode();
        InsnList code = ask("isWaiting", Type.BOOLEAN_TYPE);
        code.add(new JumpInsnNode(Opcodes.IFEQ, onward));
        variables.forEach(variable -> code.add(save(variable.load(), variable.saved())));
        code.add(save(new LdcInsnNode(entries.size()), Type.INT_TYPE));
        Type result = Type.getReturnType(method.desc);
        if (result.getSort() != Type.VOID) {
            code.add(new InsnNode(zeroOf(result)));
        }
        code.add(new InsnNode(result.getOpcode(Opcodes.IRETURN)));
        code.add(onward);
        return code;
    }

    private void addEntry(List<Variable> variables, LabelNode call) {
        LabelNode entry = new LabelNode();
        entries.add(entry);
        restoring.add(entry);
        for (int i = variables.size() - 1; i >= 0; i--) {
            Variable variable = variables.get(i);
            restoring.add(ask("restore" + nameOf(variable.saved()), variable.saved()));
            if (variable.saved().equals(OBJECT)) {
                restoring.add(new TypeInsnNode(Opcodes.CHECKCAST, variable.type.getInternalName()));
            }
            restoring.add(variable.store());
        }
        restoring.add(new JumpInsnNode(Opcodes.GOTO, call));
    }

    private InsnList ask(String name, Type result) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, thread));
        code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, HOST, name, Type.getMethodDescriptor(result)));
        return code;
    }

    private InsnList save(AbstractInsnNode value, Type type) {
        InsnList code = new InsnList();
        code.add(new VarInsnNode(Opcodes.ALOAD, thread));
        code.add(value);
        code.add(new MethodInsnNode(
                Opcodes.INVOKEVIRTUAL, HOST, "save", Type.getMethodDescriptor(Type.VOID_TYPE, type)));
        return code;
    }

    private int threadParameter() {
        return Stream.of(Type.getArgumentTypes(method.desc))
                .takeWhile(type -> !type.equals(Type.getType(GridThread.class)))
                .mapToInt(Type::getSize)
                .sum();
    }

    private static String nameOf(Type saved) {
        return switch (saved.getSort()) {
            case Type.INT -> "Int";
            case Type.LONG -> "Long";
            case Type.FLOAT -> "Float";
            case Type.DOUBLE -> "Double";
            default -> "Object";
        };
    }

    private static int zeroOf(Type type) {
        return switch (type.getSort()) {
            case Type.LONG -> Opcodes.LCONST_0;
            case Type.FLOAT -> Opcodes.FCONST_0;
            case Type.DOUBLE -> Opcodes.DCONST_0;
            case Type.ARRAY, Type.OBJECT -> Opcodes.ACONST_NULL;
            default -> Opcodes.ICONST_0;
        };
    }

    private record Variable(Type type, int number) {
        Type saved() {
            return Slot.isPrimitive(type) ? type : OBJECT;
        }

        AbstractInsnNode load() {
            return new VarInsnNode(type.getOpcode(Opcodes.ILOAD), number);
        }

        AbstractInsnNode store() {
            return new VarInsnNode(type.getOpcode(Opcodes.ISTORE), number);
        }
    }
}
