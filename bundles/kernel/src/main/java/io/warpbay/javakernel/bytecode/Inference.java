package io.warpbay.javakernel.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Follows types, constants and the origins of arrays and texts through a method. */
public final class Inference extends Interpreter<Slot> {
    /** The descriptors of elements, from {@link Opcodes#T_BOOLEAN} on. */
    private static final String ELEMENTS = "ZCFDBSIJ";

    private final BasicInterpreter types = new BasicInterpreter();
    private final Body body;

    public Inference(Body body) {
        super(Opcodes.ASM9);
        this.body = body;
    }

    @Override
    public @Nullable Slot newValue(@Nullable Type type) {
        return type == null ? Slot.UNUSABLE : Slot.isPrimitive(type) ? slot(types.newValue(type)) : Slot.of(type);
    }

    @Override
    public Slot newParameterValue(boolean isInstanceMethod, int local, Type type) {
        Type[] parameters = Type.getArgumentTypes(body.method().desc);
        int number = 0;
        for (int slots = 0; slots < local; number++) {
            slots += parameters[number].getSize();
        }
        return new Slot(requireNonNull(newValue(type)).type(), Set.of(number), null);
    }

    @Override
    public Slot newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        if (instruction instanceof LdcInsnNode load && load.cst instanceof String) {
            return new Slot(Type.getType(String.class), Set.of(instruction), null);
        }
        Type type = instruction instanceof TypeInsnNode allocation
                ? Type.getObjectType(allocation.desc)
                : instruction instanceof FieldInsnNode field
                        ? requireNonNull(newValue(Type.getType(field.desc))).type()
                        : types.newOperation(instruction).getType();
        return new Slot(
                type, instruction.getOpcode() == Opcodes.NEW ? Set.of(instruction) : Set.of(), constantOf(instruction));
    }

    @Override
    public Slot copyOperation(AbstractInsnNode instruction, Slot value) {
        return value;
    }

    @Override
    public @Nullable Slot unaryOperation(AbstractInsnNode instruction, Slot value) throws AnalyzerException {
        if (instruction.getOpcode() == Opcodes.NEWARRAY) {
            char element = ELEMENTS.charAt(((IntInsnNode) instruction).operand - Opcodes.T_BOOLEAN);
            return new Slot(Type.getType("[" + element), Set.of(instruction), null);
        }
        if (instruction.getOpcode() == Opcodes.ANEWARRAY) {
            return new Slot(Type.getType(Object[].class), Set.of(instruction), null);
        }
        return instruction.getOpcode() == Opcodes.GETFIELD
                ? newValue(Type.getType(((FieldInsnNode) instruction).desc))
                : slot(types.unaryOperation(instruction, null));
    }

    @Override
    public @Nullable Slot binaryOperation(AbstractInsnNode instruction, Slot left, Slot right)
            throws AnalyzerException {
        int opcode = instruction.getOpcode();
        if (left.constant() instanceof Integer a
                && right.constant() instanceof Integer b
                && (opcode == Opcodes.IADD || opcode == Opcodes.ISUB || opcode == Opcodes.IMUL)) {
            return new Slot(
                    Type.INT_TYPE, Set.of(), opcode == Opcodes.IMUL ? a * b : opcode == Opcodes.IADD ? a + b : a - b);
        }
        return slot(types.binaryOperation(instruction, null, null));
    }

    @Override
    public @Nullable Slot ternaryOperation(AbstractInsnNode instruction, Slot array, Slot index, Slot value) {
        return null;
    }

    @Override
    public @Nullable Slot naryOperation(AbstractInsnNode instruction, List<? extends Slot> values)
            throws AnalyzerException {
        if (instruction instanceof MethodInsnNode call
                && call.owner.equals("java/lang/StringBuilder")
                && !call.name.equals("<init>")) {
            return new Slot(Type.getReturnType(call.desc), values.get(0).origins(), null);
        }
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return new Slot(
                    requireNonNull(newValue(Type.getReturnType(dynamic.desc))).type(), Set.of(instruction), null);
        }
        return instruction instanceof MethodInsnNode call
                ? newValue(Type.getReturnType(call.desc))
                : slot(types.naryOperation(instruction, null));
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Slot value, Slot expected) {}

    @Override
    public Slot merge(Slot one, Slot other) {
        return one.equals(other) ? one : one.merge(other);
    }

    private @Nullable Number constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LdcInsnNode load) {
            return load.cst instanceof Number number ? number : null;
        }
        if (instruction instanceof FieldInsnNode field) {
            return ClassFiles.constant(body.owner(), field).orElse(null);
        }
        return switch (opcode) {
            case Opcodes.BIPUSH, Opcodes.SIPUSH -> ((IntInsnNode) instruction).operand;
            case Opcodes.LCONST_0, Opcodes.LCONST_1 -> (long) opcode - Opcodes.LCONST_0;
            case Opcodes.FCONST_0, Opcodes.FCONST_1, Opcodes.FCONST_2 -> (float) (opcode - Opcodes.FCONST_0);
            case Opcodes.DCONST_0, Opcodes.DCONST_1 -> (double) (opcode - Opcodes.DCONST_0);
            case Opcodes.ACONST_NULL, Opcodes.NEW, Opcodes.JSR -> null;
            default -> opcode - Opcodes.ICONST_0;
        };
    }

    private static @Nullable Slot slot(@Nullable BasicValue value) {
        return value == null ? null : Slot.of(value.getType());
    }
}
