package io.warpbay.javakernel.bytecode;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Java that cannot be translated. Whoever knows the place adds it. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean placed;

    public Refusal(String construct, String advice) {
        this(construct + " cannot run on a GPU. " + advice, false);
    }

    private Refusal(String message, boolean placed) {
        super(message, null, false, false);
        this.placed = placed;
    }

    public Refusal at(String place) {
        return placed ? this : new Refusal(place + ": " + getMessage(), true);
    }

    /** Names an instruction for which there is no translation. */
    public static Refusal of(AbstractInsnNode instruction) {
        String primitives = "Use primitives, their arrays, and records of primitives.";
        if (instruction instanceof MethodInsnNode call && call.owner.startsWith("java/lang/String")) {
            return new Refusal(
                    "the call of " + nameOf(call.owner, call.name) + " on a string",
                    "Strings can only be joined with + and printed.");
        }
        if (instruction instanceof MethodInsnNode call) {
            return new Refusal(
                    "the virtual call of " + nameOf(call.owner, call.name),
                    "Call static methods, or those of records.");
        }
        if (instruction instanceof FieldInsnNode field) {
            return new Refusal(
                    "the field " + nameOf(field.owner, field.name),
                    "Pass it as an argument, or make it a static final primitive.");
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return new Refusal(
                    dynamic.desc.endsWith(")Ljava/lang/String;") ? "a string" : "a lambda or a pattern", primitives);
        }
        if (instruction instanceof LdcInsnNode constant) {
            return new Refusal(constant.cst instanceof String ? "a string" : "a class literal", primitives);
        }
        if (instruction instanceof TypeInsnNode type && type.desc.matches("java/util/(Splittable)?Random")) {
            return new Refusal(
                    "a generator of its own", "Use GridThread's randomFloat and its kin, or ThreadLocalRandom.");
        }
        if (instruction.getOpcode() == Opcodes.NEW) {
            return new Refusal(
                    "the allocation of a "
                            + Type.getObjectType(((TypeInsnNode) instruction).desc)
                                    .getClassName(),
                    primitives);
        }
        return switch (instruction.getOpcode()) {
            case Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY ->
                new Refusal("the allocation of an array of objects or of arrays", "Use one flat array.");
            case Opcodes.MONITORENTER -> new Refusal("synchronized", "Use GridThread's atomics and barrier.");
            case Opcodes.ACONST_NULL, Opcodes.IFNULL, Opcodes.IFNONNULL -> new Refusal("null", primitives);
            default -> new Refusal("an operation on objects", primitives);
        };
    }

    /** Returns a member's name as it is written in Java. */
    public static String nameOf(String owner, String member) {
        return owner.substring(owner.lastIndexOf('/') + 1) + "." + member;
    }
}
