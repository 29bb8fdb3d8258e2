package io.warpbay.javakernel.translate;

import io.warpbay.internal.host.CacheFiles;
import io.warpbay.javakernel.bytecode.Refusal;
import io.warpbay.javakernel.bytecode.Slot;
import io.warpbay.kernel.GridThread;
import java.util.concurrent.ThreadLocalRandom;
import org.objectweb.asm.Type;

/** Java's types and constants in C. */
final class CTypes {
    static final Type THREAD = Type.getType(GridThread.class);
    static final Type RANDOM = Type.getType(ThreadLocalRandom.class);

    private CTypes() {}

    /** Returns the type of a variable, in which all that is narrower than an int is one. */
    static String of(Type type) {
        if (type.equals(THREAD)) {
            return "java::Thread";
        }
        if (type.getSort() == Type.ARRAY && type.getDimensions() == 1 && Slot.isPrimitive(type.getElementType())) {
            return "java::Array<" + stored(type.getElementType()) + ">";
        }
        if (type.getSort() == Type.OBJECT && !type.getInternalName().startsWith("java/")) {
            return structName(type);
        }
        return type.equals(RANDOM) || Printing.holds(type)
                ? Printing.cTypeOf(type)
                : isNarrow(type) ? "int" : stored(type);
    }

    /** Nothing but letters and digits gets from a class file into the source. */
    static String structName(Type type) {
        String name = type.getClassName();
        return "Object" + name.substring(name.lastIndexOf('.') + 1).replaceAll("[^A-Za-z0-9]", "")
                + CacheFiles.nameFor(name).substring(0, 8);
    }

    /** Returns the type of an array's element. */
    static String stored(Type type) {
        return switch (type.getSort()) {
            case Type.BOOLEAN, Type.BYTE -> "signed char";
            case Type.CHAR -> "unsigned short";
            case Type.LONG -> "long long";
            case Type.VOID, Type.SHORT, Type.INT, Type.FLOAT, Type.DOUBLE -> type.getClassName();
            default ->
                throw new Refusal(
                        "a value of the type " + type.getClassName(),
                        "Use primitives, their flat arrays, and records of primitives.");
        };
    }

    /** Returns what sets apart the names of variables that share a slot. */
    static String tag(Type type) {
        if (type.getSort() == Type.OBJECT && !type.equals(THREAD)) {
            return structName(type) + "_";
        }
        if (type.getSort() == Type.ARRAY) {
            return type.getElementType().getClassName().replaceAll("[^A-Za-z]", "") + "s";
        }
        return type.equals(THREAD) ? "thread" : isNarrow(type) ? "int" : type.getClassName();
    }

    static int bytes(Type primitive) {
        return primitive.getSize() * Integer.BYTES;
    }

    static String literal(Number value) {
        if (value instanceof Float single) {
            return Float.isFinite(single)
                    ? Float.toHexString(single) + "f"
                    : "__int_as_float(" + Float.floatToRawIntBits(single) + ")";
        }
        if (value instanceof Double real) {
            return Double.isFinite(real)
                    ? Double.toHexString(real)
                    : "__longlong_as_double(" + literal(Double.doubleToRawLongBits(real)) + ")";
        }
        // C reads a negative number as a positive one that is negated.
        return value.longValue() == Long.MIN_VALUE ? "(1ull << 63)" : value + (value instanceof Long ? "ll" : "");
    }

    private static boolean isNarrow(Type type) {
        return type.getSort() > Type.VOID && type.getSort() < Type.INT;
    }
}
