package io.warpbay.javakernel.copy;

import io.warpbay.javakernel.bytecode.Body;
import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.Inference;
import io.warpbay.javakernel.bytecode.Refusal;
import io.warpbay.javakernel.bytecode.Slot;
import io.warpbay.javakernel.host.HostMethod;
import io.warpbay.javakernel.host.HostThread;
import io.warpbay.javakernel.host.RaceDetector;
import io.warpbay.kernel.GridThread;
import io.warpbay.kernel.KernelCompilationException;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Copies a kernel's methods so that a thread can leave them at a barrier or a shuffle, and come back there. One Java
 * thread can then run all threads of a block in turn, hundreds of times faster than real ones hand over. The copies
 * have the names, lines and variables of the originals, for stack traces and debuggers.
 */
public final class Resumable {
    private static final Type THREAD = Type.getType(GridThread.class);

    private final ClassFiles files = new ClassFiles();
    private final CopiedClasses classes = new CopiedClasses();
    private final Set<MethodNode> copied = new HashSet<>();
    private final Optional<RaceHooks> hooks;

    private Resumable(@Nullable RaceDetector races) {
        hooks = Optional.ofNullable(races).map(detector -> new RaceHooks(detector, classes.load(detector)));
    }

    /**
     * Returns the copy of a kernel's method that has been translated. Its thread must be a {@link HostThread}.
     *
     * @param races what hears of its accesses to arrays
     */
    public static HostMethod copyOf(Method kernel, @Nullable RaceDetector races) {
        Resumable copies = new Resumable(races);
        try {
            copies.copy(copies.files.method(
                    kernel.getDeclaringClass(), kernel.getName(), Type.getMethodDescriptor(kernel)));
            return copies.classes.define(kernel);
        } catch (Refusal | MethodTooLargeException | AnalyzerException | ReflectiveOperationException e) {
            throw new KernelCompilationException(
                    kernel.getName(),
                    "It cannot be prepared for the CPU (" + e.getMessage() + "). Split it into smaller methods.");
        }
    }

    private void copy(Body body) throws AnalyzerException {
        MethodNode method = body.method();
        if (!copied.add(method)) {
            return;
        }
        Stream.of(Type.getArgumentTypes(method.desc)).forEach(type -> classes.require(body.owner(), type));
        Frame<Slot>[] frames = new Analyzer<>(new Inference(body)).analyze(Type.getInternalName(body.owner()), method);
        AbstractInsnNode[] instructions = method.instructions.toArray();
        Suspensions suspensions = new Suspensions(method);
        hooks.ifPresent(each -> each.insert(body, instructions, suspensions.firstFreeVariable()));
        for (int i = 0; i < instructions.length; i++) {
            if (instructions[i].getOpcode() == Opcodes.GETSTATIC) {
                inline(body, (FieldInsnNode) instructions[i]);
            } else if (instructions[i].getOpcode() == Opcodes.NEW
                    && !((TypeInsnNode) instructions[i]).desc.startsWith("java/")) {
                construct(body, (TypeInsnNode) instructions[i]);
            } else if (instructions[i] instanceof MethodInsnNode call && frames[i] != null && link(body, call)) {
                suspensions.allowAt(call, frames[i]);
            }
        }
        suspensions.finish();
        method.access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        // These could name classes that the copies cannot see.
        method.exceptions = List.of();
        ClassNode file = classes.of(body.owner());
        file.sourceFile = body.file();
        file.methods.add(method);
    }

    /** The copies have no static fields. */
    private void inline(Body body, FieldInsnNode field) {
        classes.require(body.owner(), Type.getType(field.desc));
        ClassFiles.constant(body.owner(), field)
                .<AbstractInsnNode>map(LdcInsnNode::new)
                .or(() -> ClassFiles.object(body.owner(), field).map(classes::load))
                .ifPresent(constant -> body.method().instructions.set(field, constant));
    }

    /** Initialises an object at once, since the JVM would let no thread save it before. */
    private void construct(Body body, TypeInsnNode allocation) {
        classes.require(body.owner(), Type.getObjectType(allocation.desc));
        body.method()
                .instructions
                .insert(allocation, new MethodInsnNode(Opcodes.INVOKESPECIAL, allocation.desc, "<init>", "()V"));
        body.method().instructions.insert(allocation, new InsnNode(Opcodes.DUP));
    }

    /** Points a call at a copy unless it is the platform's, and tells whether the thread may wait in it. */
    private boolean link(Body caller, MethodInsnNode call) throws AnalyzerException {
        if (call.getOpcode() != Opcodes.INVOKESTATIC) {
            return call.owner.equals(THREAD.getInternalName())
                    && (call.name.equals("barrier") || call.name.equals("shuffle"));
        }
        Body callee = files.method(ClassFiles.resolve(caller.owner(), call.owner), call.name, call.desc);
        if (callee.isPlatform()) {
            return false;
        }
        copy(callee);
        call.owner = Type.getInternalName(callee.owner());
        call.itf = false;
        return List.of(Type.getArgumentTypes(call.desc)).contains(THREAD);
    }
}
