package io.warpbay.javakernel.bytecode;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A method's bytecode, and where it comes from. */
public record Body(Class<?> owner, String file, MethodNode method) {
    /** Tells whether it is part of the Java platform or of Kotlin's library, whose lines mean nothing to a user. */
    public boolean isPlatform() {
        return isPlatform(owner);
    }

    static boolean isPlatform(Class<?> type) {
        return type.getName().matches("(java|jdk|kotlin)\\..*");
    }

    /** Tells whether it is a value class's constructor. */
    public boolean constructs() {
        return method.name.equals(StaticForm.CONSTRUCTOR);
    }

    /** Returns the file and the line at which it starts. */
    public String place() {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode line) {
                return file + ":" + line.line;
            }
        }
        return file;
    }
}
