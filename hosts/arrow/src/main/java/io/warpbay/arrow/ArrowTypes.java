package io.warpbay.arrow;

import io.warpbay.array.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The types that both have. */
final class ArrowTypes {
    private ArrowTypes() {}

    static Optional<ArrowType> of(DType type) {
        return Optional.ofNullable(
                switch (type) {
                    case BOOL -> ArrowType.Bool.INSTANCE;
                    case FLOAT16 -> new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
                    case FLOAT32 -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
                    case FLOAT64 -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
                    case BFLOAT16, COMPLEX64, COMPLEX128 -> null;
                    default -> new ArrowType.Int(type.bytes() * Byte.SIZE, !type.isUnsigned());
                });
    }

    /** A dictionary's indices would pass for its values. */
    static Optional<DType> of(Field field) {
        return Stream.of(DType.values())
                .filter(type -> field.getDictionary() == null && of(type).equals(Optional.of(field.getType())))
                .findFirst();
    }

    static Field fieldFor(String name, DType type, long[] shape) {
        if (shape.length > 1) {
            return new Field(
                    name,
                    FieldType.nullable(new ArrowType.FixedSizeList(Math.toIntExact(shape[1]))),
                    List.of(fieldFor("item", type, Arrays.copyOfRange(shape, 1, shape.length))));
        }
        return Field.nullable(
                name,
                of(type).orElseThrow(() ->
                        new IllegalArgumentException("Arrow has no " + type + "; convert '" + name + "' with astype")));
    }
}
