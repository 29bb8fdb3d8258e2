package io.warpbay.javakernel.translate;

import io.warpbay.internal.runtime.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds code and constants as the JVM would link them. */
final class ClassFiles {
    private final Map<Class<?>, ClassNode> read = new HashMap<>();

    /** Returns a method of a class or of one that it extends. */
    Body method(Class<?> owner, String name, String descriptor) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            ClassNode file = read.computeIfAbsent(type, ClassFiles::read);
            for (MethodNode method : file.methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    return new Body(
                            type,
                            Settings.printable(Objects.requireNonNullElse(file.sourceFile, type.getName())),
                            method);
                }
            }
        }
        throw new Refusal(
                "the method " + owner.getName() + "." + name + ", which its class file lacks,",
                "Restart after compiling.");
    }

    /** Returns the class that a name means to another class. */
    static Class<?> resolve(Class<?> user, String internalName) {
        String name = Type.getObjectType(internalName).getClassName();
        try {
            return Class.forName(name, false, user.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new Refusal("the class " + name + ", which does not load (" + e + "),", "Put it on the class path.");
        }
    }

    /** Returns the value of a static final primitive, as it lies on the JVM's stack. */
    static Optional<Number> constant(Class<?> user, FieldInsnNode access) {
        return declared(resolve(user, access.owner), access.name)
                .filter(field -> Modifier.isFinal(field.getModifiers())
                        && field.getType().isPrimitive()
                        && field.trySetAccessible())
                .map(ClassFiles::valueOf);
    }

    private static Number valueOf(Field field) {
        try {
            Object value = field.get(null);
            if (value instanceof Boolean truth) {
                return truth ? 1 : 0;
            }
            return value instanceof Long || value instanceof Float || value instanceof Double
                    ? (Number) value
                    : (Number) field.getInt(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Optional<Field> declared(Class<?> type, String name) {
        return Stream.of(type.getDeclaredFields())
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .or(() -> Stream.concat(
                                Stream.of(type.getInterfaces()), Stream.<Class<?>>ofNullable(type.getSuperclass()))
                        .flatMap(above -> declared(above, name).stream())
                        .findFirst());
    }

    private static ClassNode read(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            ClassNode file = new ClassNode();
            new ClassReader(in).accept(file, ClassReader.SKIP_FRAMES);
            return file;
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal(
                    "the class " + type.getName() + ", whose class file cannot be read (" + e.getMessage() + "),",
                    "Load it from a jar or a folder, compiled for Java 25 or older.");
        }
    }
}
