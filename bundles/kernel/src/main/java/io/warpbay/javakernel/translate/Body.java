package io.warpbay.javakernel.translate;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A method's bytecode, and where it comes from. */
record Body(Class<?> owner, String file, MethodNode method) {
    /** Tells whether it is part of the Java platform, whose lines mean nothing to a user. */
    boolean isPlatform() {
        return owner.getName().matches("(java|jdk)\\..*");
    }

    /** Returns the file and the line at which it starts. */
    String place() {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode line) {
                return file + ":" + line.line;
            }
        }
        return file;
    }
}
