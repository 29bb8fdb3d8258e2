package io.warpbay.javakernel.translate;

import io.warpbay.javakernel.bytecode.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Translates one method's calls for random numbers. Java's own generators become the thread's, seeded by the clock. */
record RandomDraws(Functions functions, Statements out, Variables variables) {
    /** Writes an instruction if it draws a random number, and tells whether it did. */
    boolean write(AbstractInsnNode instruction, Frame<Slot> before, Frame<Slot> after) {
        if (!(instruction instanceof MethodInsnNode call)) {
            return false;
        }
        boolean isSeeded = call.owner.equals(CTypes.THREAD.getInternalName()) && call.name.startsWith("random");
        boolean isOfJava = call.owner.equals(CTypes.RANDOM.getInternalName())
                && (call.name + call.desc)
                        .matches("current.*|next(Int|Long|Float|Double|Gaussian)\\(\\).|nextInt\\(I\\)I");
        if (!isSeeded && !isOfJava && !(call.owner.equals("java/lang/Math") && call.name.equals("random"))) {
            return false;
        }
        functions.refuseInLambda("random numbers");
        if (call.desc.endsWith("I)I")) {
            out.failIf(variables.top(before, 0) + " <= 0", "bound must be positive", "0");
        }
        List<String> arguments = new ArrayList<>(isSeeded ? List.of() : List.of("clock64()"));
        arguments.addAll(variables.topmost(before, Type.getArgumentCount(call.desc)));
        String kind = call.name.equals("random") ? "Double" : call.name.replaceFirst("next|random", "");
        out.assign(
                variables.top(after, 0),
                call.name.equals("current")
                        ? "0"
                        : new Callee("java::random" + kind, true, false, Set.of(), Set.of()).call(arguments));
        return true;
    }
}
