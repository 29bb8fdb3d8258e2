package io.warpbay.models.onnx;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Writes the messages of small models, by the field numbers of onnx.proto. */
final class Proto {
    static final int FLOAT = 1;
    static final int INT64 = 7;
    static final int STRING = 8;
    static final int BOOL = 9;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    static Proto model(int opset, Proto graph) {
        return new Proto().with(7, graph).with(8, new Proto().with(2, opset));
    }

    /** Takes nodes as {@code y = Add x x}. */
    static Proto graph(String... nodes) {
        return new Proto().with(1, Stream.of(nodes).map(Proto::node).toArray());
    }

    static Proto node(String text) {
        String[] sides = text.split(" = ");
        Object[] call = sides[1].split(" ");
        return new Proto()
                .with(2, (Object[]) sides[0].split(" "))
                .with(4, call[0])
                .with(1, Arrays.copyOfRange(call, 1, call.length));
    }

    static Proto tensor(String name, int type, long... shape) {
        return new Proto()
                .with(8, name)
                .with(2, type)
                .with(1, LongStream.of(shape).boxed().toArray());
    }

    static byte[] floats(float... values) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    Proto input(String name, int type, Object... axes) {
        return with(11, port(name, type, axes));
    }

    Proto output(String name, int type) {
        return with(12, port(name, type));
    }

    Proto weights(String name, long[] shape, float... values) {
        return with(5, tensor(name, FLOAT, shape).with(9, floats(values)));
    }

    Proto integers(String name, long[] shape, Object... values) {
        return with(5, tensor(name, INT64, shape).with(7, values));
    }

    /** Takes an integer, an array of them, a text or a graph. */
    Proto attribute(String name, Object value) {
        Proto attribute = new Proto().with(1, name);
        return with(
                5,
                value instanceof int[] all
                        ? attribute.with(8, IntStream.of(all).boxed().toArray())
                        : attribute.with(value instanceof Proto ? 6 : value instanceof String ? 4 : 3, value));
    }

    Proto with(int field, Object... values) {
        try {
            CodedOutputStream out = CodedOutputStream.newInstance(bytes);
            for (Object value : values) {
                if (value instanceof Number number) {
                    out.writeInt64(field, number.longValue());
                } else if (value instanceof String text) {
                    out.writeString(field, text);
                } else {
                    out.writeByteArray(field, value instanceof Proto message ? message.bytes() : (byte[]) value);
                }
            }
            out.flush();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] bytes() {
        return bytes.toByteArray();
    }

    private static Proto port(String name, int type, Object... axes) {
        Proto tensor = new Proto().with(1, type);
        if (axes.length > 0) {
            tensor.with(
                    2,
                    new Proto()
                            .with(
                                    1,
                                    Stream.of(axes)
                                            .map(axis -> new Proto().with(axis instanceof String ? 2 : 1, axis))
                                            .toArray()));
        }
        return new Proto().with(1, name).with(2, new Proto().with(1, tensor));
    }
}
