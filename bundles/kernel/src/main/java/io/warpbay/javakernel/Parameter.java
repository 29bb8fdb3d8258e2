package io.warpbay.javakernel;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.memory.Buffers;
import io.warpbay.javakernel.bytecode.ValueClasses;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A parameter of a kernel's method, after the thread. */
record Parameter(Class<?> type, Set<DType> elements, boolean written) {
    private static final Map<Class<?>, Set<DType>> ARRAYS = Map.of(
            byte[].class, EnumSet.of(DType.INT8, DType.UINT8),
            short[].class, EnumSet.of(DType.INT16, DType.UINT16),
            int[].class, EnumSet.of(DType.INT32, DType.UINT32),
            long[].class, EnumSet.of(DType.INT64, DType.UINT64),
            float[].class, EnumSet.of(DType.FLOAT32),
            double[].class, EnumSet.of(DType.FLOAT64));

    Parameter(Class<?> type, boolean written) {
        this(type, ARRAYS.getOrDefault(type, Set.of()), written);
    }

    static boolean isPassable(Class<?> type) {
        return type.isPrimitive() || ARRAYS.containsKey(type) || ValueClasses.includes(type);
    }

    /** Writes the words in which a GPU gets a boxed primitive or a value class's object, and returns their end. */
    static int addWords(Object value, long[] words, int start) {
        if (value instanceof Number || value instanceof Boolean || value instanceof Character) {
            words[start] = wordOf(value);
            return start + 1;
        }
        long[] own = ValueClasses.primitivesOf(value.getClass(), value)
                .mapToLong(Parameter::wordOf)
                .toArray();
        System.arraycopy(own, 0, words, start, own.length);
        return start + own.length;
    }

    private static long wordOf(Object value) {
        if (value instanceof Float single) {
            return Float.floatToRawIntBits(single);
        }
        if (value instanceof Double real) {
            return Double.doubleToRawLongBits(real);
        }
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof Character letter ? letter : ((Number) value).longValue();
    }

    boolean isArray() {
        return type.isArray();
    }

    /** Returns an argument as the method takes it, or null if it does not fit. */
    @Nullable
    Object accept(@Nullable Object argument) {
        if (argument instanceof NDArray array) {
            return elements.contains(array.dtype())
                            && BackendArray.of(array).layout().isContiguous()
                            && array.size() <= Buffers.MAX_ELEMENTS
                    ? array
                    : null;
        }
        if (!type.isPrimitive() && !isArray()) {
            // Reading all its fields refuses a null among them, which only a GPU would else notice.
            return type.isInstance(argument)
                            && ValueClasses.primitivesOf(type, requireNonNull(argument))
                                            .toList()
                                            .size()
                                    <= ValueClasses.MOST_FIELDS
                    ? argument
                    : null;
        }
        if (argument instanceof Float single) {
            return type == float.class ? argument : type == double.class ? (Object) single.doubleValue() : null;
        }
        if ((type == int.class && argument instanceof Integer) || (type == long.class && argument instanceof Long)) {
            return argument;
        }
        if (argument instanceof Integer
                || argument instanceof Long
                || argument instanceof Short
                || argument instanceof Byte) {
            Number narrowed = narrow((Number) argument);
            return narrowed != null && narrowed.longValue() == ((Number) argument).longValue() ? narrowed : null;
        }
        return (type == double.class && argument instanceof Double)
                        || (type == boolean.class && argument instanceof Boolean)
                        || (type == char.class && argument instanceof Character)
                ? argument
                : null;
    }

    /** Says what is accepted. */
    @Override
    public String toString() {
        return type.isArray()
                ? elements.stream()
                        .map(DType::toString)
                        .collect(Collectors.joining(" or ", "a contiguous ", " array of at most 2^31 - 9 elements"))
                : !type.isPrimitive()
                        ? "a " + type.getSimpleName()
                        : "a value that fits " + type
                                + (type == float.class ? ", such as 2f" : type == double.class ? ", such as 2.0" : "");
    }

    private @Nullable Number narrow(Number integer) {
        if (type == int.class) {
            return integer.intValue();
        }
        if (type == long.class) {
            return integer.longValue();
        }
        if (type == short.class) {
            return integer.shortValue();
        }
        return type == byte.class ? integer.byteValue() : null;
    }
}
