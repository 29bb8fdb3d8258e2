package io.warpbay.javakernel.translate;

import io.warpbay.javakernel.bytecode.ClassFiles;
import io.warpbay.javakernel.bytecode.Refusal;
import io.warpbay.javakernel.bytecode.ValueClasses;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** The C structs of one routine's value classes. */
final class Structs {
    private final Map<Class<?>, List<Field>> defined = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    /** Defines the struct for a type that a class names, if that needs one, or refuses the type. */
    void require(Class<?> user, Type type) {
        if (type.getSort() == Type.OBJECT && !type.equals(CTypes.THREAD)) {
            define(ClassFiles.resolve(user, type.getInternalName()));
        }
    }

    /** Returns what follows an object's variable to name a field. */
    String member(Class<?> user, FieldInsnNode access) {
        Class<?> type = ClassFiles.resolve(user, access.owner);
        if (!ValueClasses.includes(type)) {
            throw Refusal.of(access);
        }
        return ".field" + define(type).stream().map(Field::getName).toList().indexOf(access.name);
    }

    /** Returns a value of a type, given the expression for each primitive in it by its C type. */
    String value(Class<?> type, UnaryOperator<String> primitive) {
        String name = type.isPrimitive() ? CTypes.of(Type.getType(type)) : CTypes.structName(Type.getType(type));
        return type.isPrimitive()
                ? primitive.apply(name)
                : define(type).stream()
                        .map(field -> value(field.getType(), primitive))
                        .collect(Collectors.joining(", ", name + "{", "}"));
    }

    String literal(Object object) {
        Iterator<Object> primitives =
                ValueClasses.primitivesOf(object.getClass(), object).iterator();
        return value(
                object.getClass(),
                type -> type.startsWith("long") ? "java::Long(" + next(primitives) + ")" : next(primitives));
    }

    String text() {
        return text.toString();
    }

    private static String next(Iterator<Object> primitives) {
        return CTypes.literal(ClassFiles.onStack(primitives.next()));
    }

    private List<Field> define(Class<?> type) {
        List<Field> fields = defined.get(type);
        if (fields != null) {
            return fields;
        }
        if (!ValueClasses.includes(type)) {
            throw new Refusal(
                    "a value of the type " + type.getName(),
                    "Use primitives, their flat arrays, and records of at most " + ValueClasses.MOST_FIELDS
                            + " primitives.");
        }
        fields = ValueClasses.fieldsOf(type);
        StringBuilder members = new StringBuilder();
        for (int i = 0; i < fields.size(); i++) {
            Type member = Type.getType(fields.get(i).getType());
            require(type, member);
            members.append(" %s field%s;".formatted(CTypes.of(member), i));
        }
        defined.put(type, fields);
        text.append("struct %s {%s };\n".formatted(CTypes.structName(Type.getType(type)), members));
        return fields;
    }
}
