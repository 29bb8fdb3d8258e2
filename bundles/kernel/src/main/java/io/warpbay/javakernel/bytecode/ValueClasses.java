package io.warpbay.javakernel.bytecode;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes whose objects a GPU can hold as structs: records, and other final classes, whose fields are final and are
 * primitives or such objects again.
 */
public final class ValueClasses {
    /** Of all primitives in one object. It also ends the search in a class that contains itself. */
    public static final int MOST_FIELDS = 64;

    private ValueClasses() {}

    public static boolean includes(Class<?> type) {
        Deque<Class<?>> open = new ArrayDeque<>(List.of(type));
        int primitives = 0;
        for (int objects = 0; !open.isEmpty(); objects++) {
            Class<?> each = open.pop();
            if (objects > MOST_FIELDS
                    || !Modifier.isFinal(each.getModifiers())
                    || each.isArray()
                    || Body.isPlatform(each)
                    || (each.getSuperclass() != Object.class && each.getSuperclass() != Record.class)) {
                return false;
            }
            for (Field field : fieldsOf(each)) {
                if (!Modifier.isFinal(field.getModifiers()) || !field.trySetAccessible()) {
                    return false;
                }
                if (field.getType().isPrimitive()) {
                    primitives++;
                } else {
                    open.push(field.getType());
                }
            }
        }
        return primitives <= MOST_FIELDS;
    }

    /** Returns the fields of an object, by their names. */
    public static List<Field> fieldsOf(Class<?> type) {
        return Stream.of(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .sorted(Comparator.comparing(Field::getName))
                .toList();
    }

    /** Returns the primitives in a value of a type, or in a primitive just that. */
    public static Stream<Object> primitivesOf(Class<?> type, Object value) {
        return type.isPrimitive()
                ? Stream.of(value)
                : fieldsOf(type).stream().flatMap(field -> primitivesOf(field.getType(), valueOf(field, value)));
    }

    /** Reads a field of an object, or a static one. */
    public static Object valueOf(Field field, @Nullable Object object) {
        try {
            field.setAccessible(true);
            Object value = field.get(object);
            if (value == null) {
                throw new IllegalArgumentException("A kernel cannot use null, but "
                        + field.getDeclaringClass().getSimpleName() + "." + field.getName() + " is");
            }
            return value;
        } catch (IllegalAccessException e) {
            throw new LinkageError(field + " was made accessible", e);
        }
    }
}
