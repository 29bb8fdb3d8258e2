package io.warpbay.javakernel.copy;

import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.ValueClasses;
import io.warpbay.javakernel.host.HostMethod;
import io.warpbay.javakernel.host.HostThread;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** The classes of a kernel's copy. They have only the methods that it calls, and a value class's fields. */
final class CopiedClasses {
    /** Has the objects that the copies would get from static fields. */
    private static final String CONSTANTS = "io/warpbay/javakernel/copy/Constants";

    private final Map<Class<?>, ClassNode> files = new HashMap<>();
    private final ClassNode constantsFile = emptyClass(CONSTANTS);
    private final List<Object> constants = new ArrayList<>();

    /** Returns the copy of a class. */
    ClassNode of(Class<?> type) {
        ClassNode known = files.get(type);
        if (known != null) {
            return known;
        }
        ClassNode file = emptyClass(Type.getInternalName(type));
        files.put(type, file);
        for (Field field : ValueClasses.includes(type) ? ValueClasses.fieldsOf(type) : List.<Field>of()) {
            file.visitField(Opcodes.ACC_PUBLIC, field.getName(), Type.getDescriptor(field.getType()), null, null);
            require(type, Type.getType(field.getType()));
        }
        return file;
    }

    /** Copies a type that a class names, if it is a value class. */
    void require(Class<?> user, Type type) {
        if (type.getSort() == Type.OBJECT && ClassFiles.isValueClass(user, type.getInternalName())) {
            of(ClassFiles.resolve(user, type.getInternalName()));
        }
    }

    /** Returns an instruction that pushes an object, or its copy. */
    FieldInsnNode load(Object constant) {
        FieldInsnNode load = new FieldInsnNode(
                Opcodes.GETSTATIC, CONSTANTS, "constant" + constants.size(), Type.getDescriptor(constant.getClass()));
        constantsFile.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, load.name, load.desc, null, null);
        constants.add(constant);
        return load;
    }

    /** Defines the classes, and returns the copy of a kernel's method. */
    HostMethod define(Method kernel) throws ReflectiveOperationException {
        Map<String, byte[]> code = new HashMap<>();
        Stream.concat(files.values().stream(), Stream.of(constantsFile))
                .forEach(file -> code.put(file.name.replace('/', '.'), bytesOf(file)));
        Loader loader = new Loader(code, kernel.getDeclaringClass().getClassLoader());
        Class<?> holder = loader.loadClass(CONSTANTS.replace('/', '.'));
        for (int i = 0; i < constants.size(); i++) {
            holder.getField("constant" + i).set(null, loader.adapt(constants.get(i)));
        }
        Class<?>[] parameters = MethodType.fromMethodDescriptorString(Type.getMethodDescriptor(kernel), loader)
                .parameterArray();
        return new HostMethod(
                loader.loadClass(kernel.getDeclaringClass().getName()).getMethod(kernel.getName(), parameters),
                loader::adapt);
    }

    /** Its constructor does nothing, since the original's have become static methods. */
    private static ClassNode emptyClass(String name) {
        ClassNode file = new ClassNode();
        file.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
        MethodVisitor constructor = file.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        return file;
    }

    private static byte[] bytesOf(ClassNode file) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String one, String other) {
                return "java/lang/Object";
            }
        };
        file.accept(writer);
        return writer.toByteArray();
    }

    /** Has the copies in place of the originals. */
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> code;
        private final ClassLoader originals;

        Loader(Map<String, byte[]> code, ClassLoader originals) {
            super(HostThread.class.getClassLoader());
            this.code = code;
            this.originals = originals;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = code.get(name);
            if (bytes == null) {
                return name.startsWith("kotlin.") ? originals.loadClass(name) : super.loadClass(name, resolve);
            }
            Class<?> known = findLoadedClass(name);
            return known != null ? known : defineClass(name, bytes, 0, bytes.length);
        }

        /** Returns an object of a class's copy for one of the original, and any other as it is. */
        Object adapt(Object original) {
            if (!code.containsKey(original.getClass().getName())) {
                return original;
            }
            try {
                Object copy = loadClass(original.getClass().getName())
                        .getConstructor()
                        .newInstance();
                for (Field field : ValueClasses.fieldsOf(original.getClass())) {
                    copy.getClass().getField(field.getName()).set(copy, adapt(ValueClasses.valueOf(field, original)));
                }
                return copy;
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The copy of " + original.getClass() + " is unlike it", e);
            }
        }
    }
}
