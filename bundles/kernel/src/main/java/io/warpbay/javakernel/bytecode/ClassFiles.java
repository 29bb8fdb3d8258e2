package io.warpbay.javakernel.bytecode;

import io.warpbay.internal.runtime.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds code and constants as the JVM would link them. */
public final class ClassFiles {
    private final Map<Class<?>, ClassNode> read = new HashMap<>();
    private final Set<MethodNode> rewritten = new HashSet<>();

    /** Returns a method of a class or of one that it extends. */
    public Body method(Class<?> owner, String name, String descriptor) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            ClassNode file = read.computeIfAbsent(type, ClassFiles::read);
            for (MethodNode method : file.methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    if (rewritten.add(method)) {
                        StaticForm.rewrite(type, method);
                    }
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

    /** Returns a value class's instance method, in its static form. */
    public Body instanceMethod(Class<?> owner, String name, String descriptor) {
        return method(
                owner, StaticForm.nameOf(name), StaticForm.descriptorOf(Type.getInternalName(owner), name, descriptor));
    }

    /**
     * Tells whether a name means a value class to another class. One that does not load is refused where it is used.
     */
    public static boolean isValueClass(Class<?> user, String internalName) {
        try {
            return ValueClasses.includes(resolve(user, internalName));
        } catch (Refusal | LinkageError doesNotLoad) {
            return false;
        }
    }

    /** Returns the object in a static final field, if that is of a value class. */
    public static Optional<Object> object(Class<?> user, FieldInsnNode access) {
        return declared(resolve(user, access.owner), access.name)
                .filter(field -> Modifier.isFinal(field.getModifiers())
                        && ValueClasses.includes(field.getType())
                        && field.trySetAccessible())
                .map(field -> ValueClasses.valueOf(field, null));
    }

    /** Returns the class that a name means to another class. */
    public static Class<?> resolve(Class<?> user, String internalName) {
        String name = Type.getObjectType(internalName).getClassName();
        try {
            return Class.forName(name, false, user.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new Refusal("the class " + name + ", which does not load (" + e + "),", "Put it on the class path.");
        }
    }

    /** Returns the value of a static final primitive, as it lies on the JVM's stack. */
    public static Optional<Number> constant(Class<?> user, FieldInsnNode access) {
        return declared(resolve(user, access.owner), access.name)
                .filter(field -> Modifier.isFinal(field.getModifiers())
                        && field.getType().isPrimitive()
                        && field.trySetAccessible())
                .map(field -> onStack(ValueClasses.valueOf(field, null)));
    }

    /** Returns a boxed primitive as it lies on the JVM's stack. */
    public static Number onStack(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (value instanceof Character letter) {
            return (int) letter;
        }
        return value instanceof Short || value instanceof Byte ? (Number) ((Number) value).intValue() : (Number) value;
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
            if (ValueClasses.includes(type)) {
                file.methods.forEach(method -> StaticForm.declare(file.name, method));
            }
            return file;
        } catch (IOException | IllegalArgumentException e) {
            throw new Refusal(
                    "the class " + type.getName() + ", whose class file cannot be read (" + e.getMessage() + "),",
                    "Load it from a jar or a folder, compiled for Java 25 or older.");
        }
    }
}
