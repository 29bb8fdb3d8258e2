package io.warpbay.javakernel.translate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** The functions of {@code java.cuh} that stand for instructions and for methods of the platform. */
final class Operators {
    /** In the order of the opcodes, which come in runs for int, long, float and double. */
    private static final List<String> ARITHMETIC =
            List.of("add", "subtract", "multiply", "divide", "remainder", "negate");

    /** Likewise, in runs for int and long. */
    private static final List<String> BITWISE =
            List.of("shift_left", "shift_right", "shift_in_zeros", "both", "either", "differing");

    private static final List<String> RELATIONS = List.of("==", "!=", "<", ">=", ">", "<=");
    private static final Set<String> BITS =
            Set.of("bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "reverse");

    /** These are native, or slow as they are written. The platform's other methods are translated like a user's. */
    private static final Map<String, Set<String>> INTRINSICS = Map.of(
            "java/lang/Math",
                    Set.of(
                            ("sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log10 log1p sqrt cbrt pow hypot"
                                            + " ceil floor rint IEEEremainder abs min max fma scalb copySign multiplyHigh")
                                    .split(" ")),
            "java/lang/Float", Set.of("floatToRawIntBits", "intBitsToFloat"),
            "java/lang/Double", Set.of("doubleToRawLongBits", "longBitsToDouble"),
            "java/lang/Integer", BITS,
            "java/lang/Long", BITS);

    private Operators() {}

    /** Returns the function for an opcode from {@code IADD} to {@code DCMPG}, whose result has a C type. */
    static String function(int opcode, String result) {
        if (opcode <= Opcodes.DNEG) {
            return "java::" + ARITHMETIC.get((opcode - Opcodes.IADD) / 4);
        }
        if (opcode <= Opcodes.LXOR) {
            return "java::" + BITWISE.get((opcode - Opcodes.ISHL) / 2);
        }
        return switch (opcode) {
            case Opcodes.F2I, Opcodes.D2I -> "java::to_int";
            case Opcodes.F2L, Opcodes.D2L -> "java::to_long";
            case Opcodes.I2B -> "static_cast<signed char>";
            case Opcodes.I2C -> "static_cast<unsigned short>";
            case Opcodes.I2S -> "static_cast<short>";
            case Opcodes.LCMP, Opcodes.FCMPL, Opcodes.DCMPL -> "java::compare_or_less";
            case Opcodes.FCMPG, Opcodes.DCMPG -> "java::compare_or_greater";
            default -> "static_cast<" + result + ">";
        };
    }

    /** Returns the relation of an opcode from {@code IFEQ} to {@code IF_ICMPLE}. */
    static String relation(int opcode) {
        return RELATIONS.get((opcode - Opcodes.IFEQ) % RELATIONS.size());
    }

    static Optional<String> intrinsic(String owner, String name) {
        return INTRINSICS.getOrDefault(owner, Set.of()).contains(name)
                ? Optional.of("java::lang::" + name)
                : Optional.empty();
    }
}
