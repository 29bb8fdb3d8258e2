package io.warpbay.javakernel.translate;

import static java.util.Objects.requireNonNull;

import io.warpbay.javakernel.bytecode.Body;
import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.Flow;
import io.warpbay.javakernel.bytecode.Refusal;
import io.warpbay.javakernel.bytecode.Slot;
import io.warpbay.kernel.GridThread;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Writes one method as a C function. */
final class MethodWriter {
    private static final int MAX_LOCAL_ELEMENTS = 1024;

    private final Functions functions;
    private final Body body;
    private final Statements out;
    private final Variables variables;
    private final Flow flow;
    private final Printing printing;
    private final ObjectAccess objects;
    private final RandomDraws draws;
    private final Set<Integer> written = new HashSet<>();
    private final Set<Integer> atomic = new HashSet<>();

    MethodWriter(Functions functions, Body body, String calledAt) {
        this.functions = functions;
        this.body = body;
        out = new Statements(
                functions, !body.method().desc.endsWith(")V"), body.isPlatform() ? calledAt : body.place());
        variables = new Variables(body.method());
        flow = new Flow(body);
        printing = new Printing(functions, out, variables);
        objects = new ObjectAccess(body, functions.structs, out, variables);
        draws = new RandomDraws(functions, out, variables);
    }

    Callee write() {
        Type result = Type.getReturnType(body.method().desc);
        if (!Slot.isPrimitive(result)
                && (result.getSort() == Type.ARRAY
                        || !ClassFiles.isValueClass(body.owner(), result.getInternalName()))) {
            throw new Refusal(
                    "a method that returns a " + result.getClassName(),
                    "Return a primitive or a record, or fill an array that is passed in.");
        }
        try {
            Stream.concat(Stream.of(result), Stream.of(Type.getArgumentTypes(body.method().desc)))
                    .forEach(type -> functions.structs.require(body.owner(), type));
            for (AbstractInsnNode next = body.method().instructions.getFirst(); next != null; next = next.getNext()) {
                if (flow.isReached(next)) {
                    next = writeFrom(next);
                }
            }
        } catch (Refusal refusal) {
            throw refusal.at(out.place());
        }
        String name = functions.define(
                CTypes.of(result), body.method().name, variables.parameters(), variables.declarations() + out.text());
        return new Callee(name, true, out.canFail(), written, atomic);
    }

    /** Writes an instruction, or a run that starts with it, and returns the last one that is dealt with. */
    private AbstractInsnNode writeFrom(AbstractInsnNode first) {
        boolean asserts = first instanceof FieldInsnNode field && field.name.equals("$assertionsDisabled");
        if (first instanceof LabelNode label) {
            if (flow.isTarget(label)) {
                out.label(flow.nameOf(label));
            }
        } else if (first instanceof LineNumberNode line) {
            if (!body.isPlatform()) {
                out.beginLine(body.file(), line.line);
            }
        } else if (asserts && body.isPlatform()) {
            LabelNode end = ((JumpInsnNode) first.getNext()).label;
            out.add(jump(end));
            return end.getPrevious();
        } else if (asserts) {
            throw new Refusal("an assert", "Write what is wrong into an array.");
        } else if (first.getOpcode() == Opcodes.NEW
                && body.isPlatform()
                && ((TypeInsnNode) first).desc.endsWith("Exception")) {
            return writeThrow(first);
        } else if (isGuarded(first)) {
            throw new Refusal("a try or synchronized block", "Test for the case instead.");
        } else {
            Frame<Slot> before = flow.before(first);
            Frame<Slot> after = flow.after(first, before);
            if (!printing.write(first, before, after)
                    && !objects.write(first, before, after)
                    && !draws.write(first, before, after)) {
                write(first, before, after);
            }
        }
        return first;
    }

    private boolean isGuarded(AbstractInsnNode instruction) {
        InsnList code = body.method().instructions;
        int at = code.indexOf(instruction);
        return body.method().tryCatchBlocks.stream()
                .anyMatch(block -> code.indexOf(block.start) < at && at < code.indexOf(block.end));
    }

    /** Methods such as {@link Math#addExact} throw, which ends the thread as a division by zero does. */
    private AbstractInsnNode writeThrow(AbstractInsnNode allocation) {
        String message = body.method().name + " refuses its arguments";
        AbstractInsnNode last = allocation;
        for (; last.getOpcode() != Opcodes.ATHROW; last = last.getNext()) {
            if (last instanceof LdcInsnNode constant && last.getPrevious().getOpcode() == Opcodes.DUP) {
                message = constant.cst.toString();
            }
        }
        out.failIf("true", message, "0");
        return last;
    }

    private void write(AbstractInsnNode instruction, Frame<Slot> before, Frame<Slot> after) {
        int opcode = instruction.getOpcode();
        if (isIn(opcode, Opcodes.ICONST_M1, Opcodes.LDC) || opcode == Opcodes.GETSTATIC) {
            Number constant = top(after, 0).constant();
            if (constant == null) {
                throw Refusal.of(instruction);
            }
            out.assign(variables.top(after, 0), CTypes.literal(constant));
        } else if (isIn(opcode, Opcodes.ILOAD, Opcodes.ALOAD)) {
            out.assign(
                    variables.top(after, 0),
                    variables.local(
                            ((VarInsnNode) instruction).var, top(after, 0).type()));
        } else if (isIn(opcode, Opcodes.ISTORE, Opcodes.ASTORE)) {
            out.assign(
                    variables.local(
                            ((VarInsnNode) instruction).var, top(before, 0).type()),
                    variables.top(before, 0));
        } else if (isIn(opcode, Opcodes.IALOAD, Opcodes.SALOAD)) {
            out.assign(variables.top(after, 0), element(before, 1));
        } else if (isIn(opcode, Opcodes.IASTORE, Opcodes.SASTORE)) {
            note(written, top(before, 2));
            out.assign(element(before, 2), variables.top(before, 0));
        } else if (opcode == Opcodes.NOP || isIn(opcode, Opcodes.POP, Opcodes.SWAP)) {
            rearrange(instruction, before);
        } else if (instruction instanceof IincInsnNode increment) {
            String variable = variables.local(increment.var, Type.INT_TYPE);
            out.assign(variable, "java::add(" + variable + ", " + increment.incr + ")");
        } else if (isIn(opcode, Opcodes.IADD, Opcodes.DCMPG)) {
            compute(opcode, before, after);
        } else if (isIn(opcode, Opcodes.IFEQ, Opcodes.RETURN) && !isIn(opcode, Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE)) {
            branch(instruction, before);
        } else if (opcode == Opcodes.ARRAYLENGTH) {
            out.assign(variables.top(after, 0), variables.top(before, 0) + ".length");
        } else if (opcode == Opcodes.NEWARRAY) {
            allocate(instruction, before, after);
        } else if (instruction instanceof MethodInsnNode call && opcode == Opcodes.INVOKESTATIC) {
            call(staticCallee(call), call, before, after);
        } else if (instruction instanceof MethodInsnNode call && isOfThread(call)) {
            callThread(call, before, after);
        } else {
            throw Refusal.of(instruction);
        }
    }

    private String element(Frame<Slot> frame, int depthOfArray) {
        String array = variables.top(frame, depthOfArray);
        String index = variables.top(frame, depthOfArray - 1);
        out.checkIndex(array, index);
        return array + ".data[" + index + "]";
    }

    /** Lets the analyzer move values that can be told apart, and sees where they have gone. */
    private void rearrange(AbstractInsnNode instruction, Frame<Slot> before) {
        Frame<Slot> marked = new Frame<>(before);
        for (int i = 0; i < before.getStackSize(); i++) {
            marked.setStack(i, new Slot(before.getStack(i).type(), Set.of(), i));
        }
        Frame<Slot> after = flow.after(instruction, marked);
        StringBuilder reads = new StringBuilder();
        StringBuilder writes = new StringBuilder();
        for (int to = 0; to < after.getStackSize(); to++) {
            int from = requireNonNull(after.getStack(to).constant()).intValue();
            if (from != to) {
                reads.append(
                        "auto moved%s = %s; ".formatted(to, variables.top(before, before.getStackSize() - 1 - from)));
                writes.append("%s = moved%s; ".formatted(variables.top(after, after.getStackSize() - 1 - to), to));
            }
        }
        if (!reads.isEmpty()) {
            out.add("{ " + reads + writes + "}");
        }
    }

    private void compute(int opcode, Frame<Slot> before, Frame<Slot> after) {
        Number divisor = top(before, 0).constant();
        if (Set.of(Opcodes.IDIV, Opcodes.LDIV, Opcodes.IREM, Opcodes.LREM).contains(opcode)
                && (divisor == null || divisor.longValue() == 0)) {
            out.failIf(variables.top(before, 0) + " == 0", "/ by zero", "0");
        }
        List<String> operands = variables.topmost(before, before.getStackSize() - after.getStackSize() + 1);
        out.assign(
                variables.top(after, 0),
                Callee.builtIn(Operators.function(
                                opcode, CTypes.of(top(after, 0).type())))
                        .call(operands));
    }

    private void branch(AbstractInsnNode instruction, Frame<Slot> before) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof TableSwitchInsnNode table) {
            choose(before, IntStream.rangeClosed(table.min, table.max).boxed().toList(), table.labels, table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            choose(before, lookup.keys, lookup.labels, lookup.dflt);
        } else if (opcode >= Opcodes.IRETURN) {
            out.add(opcode == Opcodes.RETURN ? "return;" : "return " + variables.top(before, 0) + ";");
        } else if (opcode == Opcodes.GOTO) {
            out.add(jump(((JumpInsnNode) instruction).label));
        } else if (opcode <= Opcodes.IF_ICMPLE) {
            List<String> sides =
                    opcode <= Opcodes.IFLE ? List.of(variables.top(before, 0), "0") : variables.topmost(before, 2);
            out.add("if (%s %s %s) %s"
                    .formatted(
                            sides.get(0),
                            Operators.relation(opcode),
                            sides.get(1),
                            jump(((JumpInsnNode) instruction).label)));
        } else {
            throw Refusal.of(instruction);
        }
    }

    private void choose(Frame<Slot> before, List<Integer> keys, List<LabelNode> labels, LabelNode otherwise) {
        out.add("switch (" + variables.top(before, 0) + ") {");
        for (int i = 0; i < keys.size(); i++) {
            out.add("  case " + keys.get(i) + ": " + jump(labels.get(i)));
        }
        out.add("  default: " + jump(otherwise));
        out.add("}");
    }

    private String jump(LabelNode label) {
        return "goto " + flow.nameOf(label) + ";";
    }

    private void allocate(AbstractInsnNode allocation, Frame<Slot> before, Frame<Slot> after) {
        int length = constantLength(before, MAX_LOCAL_ELEMENTS);
        if (flow.outlivesItsRound(allocation)) {
            throw new Refusal(
                    "the allocation of an array in a loop that keeps the one before", "Allocate both before the loop.");
        }
        out.assign(
                variables.top(after, 0),
                "java::cleared(" + variables.storage(top(after, 0).type().getElementType(), length) + ", " + length
                        + ")");
    }

    private static int constantLength(Frame<Slot> frame, int most) {
        if (top(frame, 0).constant() instanceof Integer length && length >= 0 && length <= most) {
            return length;
        }
        throw new Refusal(
                "the allocation of an array whose length is no constant from 0 to " + most, "Pass an array in.");
    }

    private Callee staticCallee(MethodInsnNode call) {
        Callee callee = functions.callee(body.owner(), call.owner, call.name, call.desc, out.place());
        // Rounding a float's root twice changes nothing, and most GPUs are slow with doubles.
        return callee.name().equals("java::lang::sqrt")
                        && call.getPrevious().getOpcode() == Opcodes.F2D
                        && call.getNext().getOpcode() == Opcodes.D2F
                ? Callee.builtIn("sqrtf")
                : callee;
    }

    private static boolean isOfThread(MethodInsnNode call) {
        return call.owner.equals(CTypes.THREAD.getInternalName())
                && Stream.of(GridThread.class.getMethods())
                        .anyMatch(method -> method.getName().equals(call.name));
    }

    private void callThread(MethodInsnNode call, Frame<Slot> before, Frame<Slot> after) {
        if (call.name.startsWith("shared")) {
            if (!functions.runsOnce(body.method()) || !flow.runsOnce(call)) {
                throw new Refusal(
                        "shared memory that only some paths ask for",
                        "Ask for it in the kernel's own method, before any branch or loop.");
            }
            int length = constantLength(before, Integer.MAX_VALUE);
            out.assign(
                    variables.top(after, 0),
                    "{" + functions.share(top(after, 0).type().getElementType(), length) + ", " + length + "}");
            return;
        }
        functions.cooperates |= call.name.equals("barrier") || call.name.equals("shuffle");
        Set<Integer> changed = call.desc.startsWith("([") ? Set.of(0) : Set.of();
        if (!changed.isEmpty()) {
            List<String> arguments = variables.topmost(before, Type.getArgumentCount(call.desc));
            out.checkIndex(arguments.get(0), arguments.get(1));
        }
        call(new Callee("java::Thread::" + call.name, false, false, changed, changed), call, before, after);
    }

    private void call(Callee callee, MethodInsnNode call, Frame<Slot> before, Frame<Slot> after) {
        int count = Type.getArgumentCount(call.desc);
        callee.written().forEach(number -> note(written, top(before, count - 1 - number)));
        for (int number : callee.atomic()) {
            Slot array = top(before, count - 1 - number);
            if (array.origins().stream().anyMatch(AbstractInsnNode.class::isInstance)) {
                throw new Refusal("an atomic on a local array", "No other thread sees it, so change it directly.");
            }
            note(atomic, array);
        }
        out.add((call.desc.endsWith(")V") ? "" : variables.top(after, 0) + " = ")
                + callee.call(variables.topmost(before, count)) + ";");
        if (callee.canFail()) {
            out.leaveIfFailed();
        }
    }

    private static void note(Set<Integer> parameters, Slot array) {
        array.origins().stream().filter(Integer.class::isInstance).forEach(number -> parameters.add((Integer) number));
    }

    private static Slot top(Frame<Slot> frame, int depth) {
        return frame.getStack(frame.getStackSize() - 1 - depth);
    }

    private static boolean isIn(int opcode, int first, int last) {
        return first <= opcode && opcode <= last;
    }
}
