package io.warpbay.models.onnx.format;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The fields of one protobuf message. Nested ones are parsed when they are asked for, and share the file's bytes. */
final class Message {
    private final Map<Integer, List<Object>> fields = new HashMap<>();

    Message(ByteString bytes) throws IOException {
        CodedInputStream in = bytes.newCodedInput();
        in.enableAliasing(true);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            Object value = switch (WireFormat.getTagWireType(tag)) {
                case WireFormat.WIRETYPE_VARINT -> in.readInt64();
                case WireFormat.WIRETYPE_FIXED64 -> in.readFixed64();
                case WireFormat.WIRETYPE_FIXED32 -> Integer.toUnsignedLong(in.readFixed32());
                case WireFormat.WIRETYPE_LENGTH_DELIMITED -> in.readBytes();
                default -> throw new InvalidProtocolBufferException("A field has a type that ONNX does not use.");
            };
            fields.computeIfAbsent(WireFormat.getTagFieldNumber(tag), unused -> new ArrayList<>(1))
                    .add(value);
        }
    }

    boolean has(int field) {
        return fields.containsKey(field);
    }

    long integer(int field) throws IOException {
        long[] all = numbers(field, 0);
        return all.length == 0 ? 0 : all[all.length - 1];
    }

    /** Returns integers, or if they have a width in bytes, the bits of reals. They may be packed or not. */
    long[] numbers(int field, int width) throws IOException {
        LongStream.Builder numbers = LongStream.builder();
        for (Object value : fields.getOrDefault(field, List.of())) {
            if (value instanceof ByteString packed) {
                for (CodedInputStream in = packed.newCodedInput(); !in.isAtEnd(); ) {
                    numbers.add(
                            width == 0 ? in.readInt64() : width == Integer.BYTES ? in.readFixed32() : in.readFixed64());
                }
            } else {
                numbers.add((Long) value);
            }
        }
        return numbers.build().toArray();
    }

    ByteString bytes(int field) {
        return allBytes(field).reduce(ByteString.EMPTY, (first, last) -> last);
    }

    String text(int field) {
        return bytes(field).toStringUtf8();
    }

    List<String> texts(int field) {
        return allBytes(field).map(ByteString::toStringUtf8).toList();
    }

    Message message(int field) throws IOException {
        return new Message(bytes(field));
    }

    <T> List<T> messages(int field, Reader<T> reader) throws IOException {
        List<T> all = new ArrayList<>();
        for (ByteString bytes : allBytes(field).toList()) {
            all.add(reader.read(new Message(bytes)));
        }
        return all;
    }

    private Stream<ByteString> allBytes(int field) {
        return fields.getOrDefault(field, List.of()).stream()
                .filter(ByteString.class::isInstance)
                .map(ByteString.class::cast);
    }

    /** Makes something of a message. */
    interface Reader<T> {
        T read(Message message) throws IOException;
    }
}
