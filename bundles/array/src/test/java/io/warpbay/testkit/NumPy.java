package io.warpbay.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicNode;

/** The cases that {@code generate.py} has written, and the comparison with their expected values. */
public final class NumPy {
    public static final JsonNode CASES = read();

    private NumPy() {}

    public static Stream<DynamicNode> onEveryDevice(JsonNode cases, Check check) {
        return on(TestScopes.kinds(), cases, check);
    }

    public static Stream<DynamicNode> on(Stream<DeviceKind> kinds, JsonNode cases, Check check) {
        return kinds.map(kind -> dynamicContainer(
                "on " + kind,
                cases.valueStream()
                        .filter(each -> isInShare(each.path("name").asText().hashCode()))
                        .map(each -> dynamicTest(each.path("name").asText(), () -> {
                            try (Scope scope = TestScopes.open(kind)) {
                                check.run(scope, each);
                            }
                        }))));
    }

    /** One process compiles one kernel at a time, so {@code -Dcases.share=2/8} runs the third of eight shares. */
    public static boolean isInShare(int number) {
        String[] share = System.getProperty("cases.share", "0/1").split("/", 2);
        return Math.floorMod(number, Integer.parseInt(share[1])) == Integer.parseInt(share[0]);
    }

    public static NDArray array(Scope scope, JsonNode data) {
        return scope.empty(dtype(data.get("dtype")), longs(data.get("shape"))).copyFrom(bytes(data.get("bytes")));
    }

    public static DType dtype(JsonNode name) {
        return DType.valueOf(name.asText().toUpperCase(Locale.ROOT));
    }

    public static long[] longs(JsonNode list) {
        return list.valueStream().mapToLong(JsonNode::asLong).toArray();
    }

    public static ByteBuffer bytes(JsonNode text) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(text.asText())).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Compares stored bits, so that no conversion by Warpbay takes part. Any NaN equals any other. */
    public static void assertMatches(String name, NDArray actual, JsonNode expected, int ulps) {
        DType type = dtype(expected.get("dtype"));
        assertThat(actual.dtype()).as(name).isEqualTo(type);
        assertThat(actual.shape()).as(name).isEqualTo(longs(expected.get("shape")));
        ByteBuffer wanted = bytes(expected.get("bytes"));
        ByteBuffer found = ByteBuffer.allocate(wanted.capacity()).order(ByteOrder.LITTLE_ENDIAN);
        actual.copyTo(found);
        List<String> wrong = IntStream.range(0, (int) actual.size())
                .filter(i -> !agree(type, bits(found, type, i), bits(wanted, type, i), ulps))
                .limit(5)
                .mapToObj(i -> "element %d is %#x, not %#x".formatted(i, bits(found, type, i), bits(wanted, type, i)))
                .toList();
        assertThat(wrong).as(name).isEmpty();
    }

    /** Compares within a tolerance that is relative to the greatest finite expected magnitude, or to each. */
    public static void assertClose(String name, NDArray actual, JsonNode expected, JsonNode allowance) {
        DType type = dtype(expected.get("dtype"));
        if (!type.isFloating() && !type.isComplex()) {
            assertMatches(name, actual, expected, 0);
            return;
        }
        assertThat(actual.dtype()).as(name).isEqualTo(type);
        assertThat(actual.shape()).as(name).isEqualTo(longs(expected.get("shape")));
        ByteBuffer wanted = bytes(expected.get("bytes"));
        ByteBuffer found = ByteBuffer.allocate(wanted.capacity()).order(ByteOrder.LITTLE_ENDIAN);
        actual.copyTo(found);
        IntToDoubleFunction size = i -> Math.hypot(part(wanted, type, i, 0), part(wanted, type, i, 1));
        double greatest = IntStream.range(0, (int) actual.size())
                .mapToDouble(size)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        List<String> wrong = IntStream.range(0, (int) actual.size())
                .filter(i -> Double.isFinite(size.applyAsDouble(i))
                        ? !(Math.hypot(
                                        part(found, type, i, 0) - part(wanted, type, i, 0),
                                        part(found, type, i, 1) - part(wanted, type, i, 1))
                                <= allowance.get("tolerance").asDouble()
                                        * (allowance.get("each").asBoolean() ? size.applyAsDouble(i) : greatest))
                        : Double.compare(part(found, type, i, 0), part(wanted, type, i, 0)) != 0)
                .limit(3)
                .mapToObj(i -> "element %d is (%s, %s), not (%s, %s)"
                        .formatted(
                                i,
                                part(found, type, i, 0),
                                part(found, type, i, 1),
                                part(wanted, type, i, 0),
                                part(wanted, type, i, 1)))
                .toList();
        assertThat(wrong).as(name).isEmpty();
    }

    /** Compares complex values part by part. The standard leaves a part's sign open where the other is NaN. */
    public static void assertSpecialValues(String name, NDArray actual, JsonNode expected) {
        DType type = dtype(expected.get("dtype"));
        ByteBuffer wanted = bytes(expected.get("bytes"));
        ByteBuffer found = ByteBuffer.allocate(wanted.capacity()).order(ByteOrder.LITTLE_ENDIAN);
        actual.copyTo(found);
        List<String> wrong = new ArrayList<>();
        for (int i = 0; i < actual.size(); i++) {
            for (int part = 0; part < 2; part++) {
                double x = part(found, type, i, part);
                double y = part(wanted, type, i, part);
                boolean signed = !Double.isNaN(part(wanted, type, i, 1 - part));
                boolean agree = Double.compare(signed ? x : Math.abs(x), signed ? y : Math.abs(y)) == 0
                        || (y != 0 && Double.isFinite(y) && Math.abs(x - y) <= 1e-6 * Math.abs(y));
                if (!agree) {
                    wrong.add("part %d of element %d is %s, not %s".formatted(part, i, x, y));
                }
            }
        }
        assertThat(wrong).as(name).isEmpty();
    }

    private static double part(ByteBuffer buffer, DType type, int index, int part) {
        int at = index * type.bytes() + part * type.bytes() / 2;
        return part == 1 && !type.isComplex()
                ? 0
                : switch (type) {
                    case FLOAT16 -> half(buffer.getShort(at));
                    case BFLOAT16 -> Float.intBitsToFloat(buffer.getShort(at) << 16);
                    case FLOAT32, COMPLEX64 -> buffer.getFloat(at);
                    default -> buffer.getDouble(at);
                };
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 31;
        return exponent == 31
                ? (bits & 1023) == 0 ? Math.copySign(Double.POSITIVE_INFINITY, bits) : Double.NaN
                : Math.copySign(
                        Math.scalb((bits & 1023) + (exponent == 0 ? 0 : 1024.0), Math.max(1, exponent) - 25), bits);
    }

    private static boolean agree(DType type, long found, long wanted, int ulps) {
        if (!type.isFloating()) {
            return found == wanted;
        }
        long infinity = switch (type) {
            case FLOAT16 -> 0x7c00;
            case BFLOAT16 -> 0x7f80;
            case FLOAT32 -> 0x7f800000;
            default -> 0x7ff0000000000000L;
        };
        long sign = 1L << (8 * type.bytes() - 1);
        if ((wanted & ~sign) > infinity) {
            return (found & ~sign) > infinity;
        }
        boolean special = (wanted & ~sign) == infinity || (found & ~sign) >= infinity;
        return ((found ^ wanted) & sign) == 0 && Math.abs(found - wanted) <= (special ? 0 : ulps);
    }

    private static long bits(ByteBuffer buffer, DType type, int index) {
        long bits = 0;
        for (int i = 0; i < type.bytes(); i++) {
            bits |= (buffer.get(index * type.bytes() + i) & 0xffL) << (8 * i);
        }
        return bits;
    }

    private static JsonNode read() {
        try (InputStream in = new GZIPInputStream(NumPy.class.getResourceAsStream("/numpy-cases.json.gz"))) {
            return new ObjectMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What is done with one case. */
    public interface Check {
        void run(Scope scope, JsonNode oneCase) throws Exception;
    }
}
