package io.warpbay.javakernel.bytecode;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites a method so that it is static and calls only static methods of {@linkplain ValueClasses value classes}. The
 * object becomes the first parameter, which leaves the variables where they are, and a constructor returns it.
 */
final class StaticForm {
    /** Marks the names, since a class may have a static method with just those parameters too. */
    private static final String SUFFIX = "$this";

    static final String CONSTRUCTOR = "new" + SUFFIX;

    private StaticForm() {}

    /** Returns the name that a method has once it is static. */
    static String nameOf(String method) {
        return method.equals("<init>") ? CONSTRUCTOR : method + SUFFIX;
    }

    /** Returns its descriptor. */
    static String descriptorOf(String owner, String method, String descriptor) {
        String own = Type.getObjectType(owner).getDescriptor();
        return "(" + own
                + (method.equals("<init>")
                        ? descriptor.substring(1, descriptor.length() - 1) + own
                        : descriptor.substring(1));
    }

    /** Changes the declaration of a value class's method, unless it is static. */
    static void declare(String owner, MethodNode method) {
        if ((method.access & Opcodes.ACC_STATIC) == 0) {
            method.access |= Opcodes.ACC_STATIC;
            method.desc = descriptorOf(owner, method.name, method.desc);
            method.name = nameOf(method.name);
            method.signature = null;
            method.parameters = null;
            method.visibleParameterAnnotations = null;
            method.invisibleParameterAnnotations = null;
        }
    }

    /** Changes the code. */
    static void rewrite(Class<?> owner, MethodNode method) {
        InsnList code = method.instructions;
        int allocations = 0;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                allocations++;
            } else if (instruction.getOpcode() == Opcodes.RETURN && method.name.equals(CONSTRUCTOR)) {
                code.insertBefore(instruction, new VarInsnNode(Opcodes.ALOAD, 0));
                code.set(instruction, new InsnNode(Opcodes.ARETURN));
            } else if (instruction instanceof MethodInsnNode call) {
                boolean isForNew = call.name.equals("<init>") && allocations-- > 0;
                allocations = Math.max(0, allocations);
                rewrite(owner, code, call, isForNew);
            }
        }
    }

    private static void rewrite(Class<?> owner, InsnList code, MethodInsnNode call, boolean isForNew) {
        boolean constructs = call.name.equals("<init>");
        if (call.owner.equals("kotlin/jvm/internal/Intrinsics") && call.name.startsWith("checkNotNull")) {
            // Nothing is null in a kernel.
            if (Type.getArgumentCount(call.desc) == 2) {
                code.remove(call.getPrevious());
            }
            code.set(call, new InsnNode(Opcodes.POP));
        } else if (constructs && !isForNew && call.owner.startsWith("java/")) {
            code.set(call, new InsnNode(Opcodes.POP));
        } else if (call.getOpcode() != Opcodes.INVOKESTATIC
                && !call.owner.startsWith("java/")
                && ClassFiles.isValueClass(owner, call.owner)) {
            call.setOpcode(Opcodes.INVOKESTATIC);
            call.desc = descriptorOf(call.owner, call.name, call.desc);
            call.name = nameOf(call.name);
            if (constructs && isForNew) {
                code.insert(call, new InsnNode(Opcodes.POP));
                code.insert(call, new InsnNode(Opcodes.SWAP));
            } else if (constructs) {
                code.insert(call, new VarInsnNode(Opcodes.ASTORE, 0));
            }
        }
    }
}
