package io.warpbay.javakernel.translate;

import io.warpbay.javakernel.bytecode.Body;
import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.Slot;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Translates one method's uses of value classes, other than its calls. */
record ObjectAccess(Body body, Structs structs, Statements out, Variables variables) {
    /** Writes an instruction if it makes or takes apart an object of a value class, and tells whether it did. */
    boolean write(AbstractInsnNode instruction, Frame<Slot> before, Frame<Slot> after) {

        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.NEW && ClassFiles.isValueClass(body.owner(), ((TypeInsnNode) instruction).desc)) {
            structs.require(body.owner(), Type.getObjectType(((TypeInsnNode) instruction).desc));
            out.assign(variables.top(after, 0), "{}");
        } else if (opcode == Opcodes.GETFIELD) {
            String member = structs.member(body.owner(), (FieldInsnNode) instruction);
            out.assign(variables.top(after, 0), variables.top(before, 0) + member);
        } else if (opcode == Opcodes.PUTFIELD && body.constructs()) {
            // The stack has only a copy of the object that is being made.
            out.assign(
                    variables.local(0, Type.getType(body.owner()))
                            + structs.member(body.owner(), (FieldInsnNode) instruction),
                    variables.top(before, 0));
        } else {
            Optional<String> constant = opcode == Opcodes.GETSTATIC
                    ? ClassFiles.object(body.owner(), (FieldInsnNode) instruction)
                            .map(structs::literal)
                    : Optional.empty();
            constant.ifPresent(literal -> out.assign(variables.top(after, 0), literal));
            return constant.isPresent();
        }
        return true;
    }
}
