package io.warpbay.javakernel.copy;

import io.warpbay.javakernel.bytecode.Body;
import io.warpbay.javakernel.host.RaceDetector;
import io.warpbay.kernel.GridThread;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Lets a copied method tell a {@link RaceDetector} of each access to an array. */
record RaceHooks(RaceDetector detector, FieldInsnNode load) {
    private static final String DETECTOR = Type.getInternalName(RaceDetector.class);
    private static final List<Type> STORED = List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE);

    /** Takes the method's own instructions, and the number of a variable that it leaves free. */
    void insert(Body body, AbstractInsnNode[] instructions, int spare) {
        int line = 0;
        for (AbstractInsnNode instruction : instructions) {
            line = instruction instanceof LineNumberNode number ? number.line : line;
            int opcode = instruction.getOpcode();
            boolean reads = opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD;
            boolean writes = opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE && opcode != Opcodes.AASTORE;
            boolean isAtomic = instruction instanceof MethodInsnNode call
                    && call.owner.equals(Type.getInternalName(GridThread.class))
                    && call.desc.startsWith("([");
            if (!reads && !writes && !isAtomic) {
                continue;
            }
            InsnList code = new InsnList();
            code.add(load.clone(Map.of()));
            code.add(new LdcInsnNode(detector.numberOf(body.file() + ":" + line)));
            code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, DETECTOR, "at", "(I)V"));
            if (reads) {
                code.add(hook("read"));
            } else if (writes) {
                Type value = opcode <= Opcodes.DASTORE ? STORED.get(opcode - Opcodes.IASTORE) : Type.INT_TYPE;
                code.add(new VarInsnNode(value.getOpcode(Opcodes.ISTORE), spare));
                code.add(hook("write"));
                code.add(new VarInsnNode(value.getOpcode(Opcodes.ILOAD), spare));
            }
            body.method().instructions.insertBefore(instruction, code);
        }
    }

    /** Passes on the array and the index, and leaves them on the stack. */
    private InsnList hook(String name) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP2));
        code.add(load.clone(Map.of()));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, DETECTOR, name, "(Ljava/lang/Object;IL" + DETECTOR + ";)V"));
        return code;
    }
}
