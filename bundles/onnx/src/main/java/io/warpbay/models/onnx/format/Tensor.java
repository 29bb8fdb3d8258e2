package io.warpbay.models.onnx.format;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.UnsafeByteOperations;
import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** An array in a file. Loading it lets go of the file's bytes. */
public final class Tensor {
    private static final List<DType> TYPES = Arrays.asList(
            null,
            DType.FLOAT32,
            DType.UINT8,
            DType.INT8,
            DType.UINT16,
            DType.INT16,
            DType.INT32,
            DType.INT64,
            null,
            DType.BOOL,
            DType.FLOAT16,
            DType.FLOAT64,
            DType.UINT32,
            DType.UINT64,
            null,
            null,
            DType.BFLOAT16);
    private static final int BYTES_AT_ONCE = 16 << 20;

    private final String name;
    private final long code;
    private final long[] shape;
    private final long size;
    private @Nullable Message content;

    Tensor(Message message) throws IOException {
        name = message.text(8);
        code = message.integer(2);
        shape = message.numbers(1, 0);
        content = message;
        if (shape.length > 32
                || LongStream.of(shape).anyMatch(length -> length < 0)
                || LongStream.of(shape)
                                .mapToDouble(length -> (double) Math.max(1, length))
                                .reduce(1, (a, b) -> a * b)
                        > 0x1p56) {
            throw new IOException("no array can have the shape of " + Names.quoted(name));
        }
        size = LongStream.of(shape).reduce(1, (a, b) -> a * b);
    }

    /** Reads a file that has just one. */
    public static Tensor parse(byte[] file) throws IOException {
        return new Tensor(new Message(UnsafeByteOperations.unsafeWrap(file)));
    }

    /** Returns the type for one of ONNX's numbers, if Warpbay has it. */
    public static Optional<DType> typeOf(long code) {
        return Optional.ofNullable(code >= 0 && code < TYPES.size() ? TYPES.get((int) code) : null);
    }

    public String name() {
        return name;
    }

    public long typeCode() {
        return code;
    }

    public long size() {
        return size;
    }

    /** Returns the values, once. External ones are looked for in a folder. */
    public NDArray load(Scope scope, Optional<Path> folder) throws IOException {
        Message own = requireNonNull(content);
        content = null;
        DType type = typeOf(code).orElseThrow();
        if (own.integer(14) == 1) {
            return loadExternal(
                    scope,
                    type,
                    own,
                    folder.orElseThrow(() -> new IOException("it has external data; load it from its file")));
        }
        ByteBuffer bytes = own.has(9) ? own.bytes(9).asReadOnlyByteBuffer() : packed(own, type);
        checkLength(bytes.remaining(), type);
        return scope.empty(type, shape).copyFrom(bytes.order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Each kind of type has a field of its own, and the narrow ones share that of int32. */
    private static ByteBuffer packed(Message own, DType type) throws IOException {
        long[] numbers = switch (type) {
            case FLOAT32 -> own.numbers(4, Float.BYTES);
            case FLOAT64 -> own.numbers(10, Double.BYTES);
            case INT64 -> own.numbers(7, 0);
            case UINT32, UINT64 -> own.numbers(11, 0);
            default -> own.numbers(5, 0);
        };
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(numbers.length, type.bytes()));
        for (long number : numbers) {
            for (int i = 0; i < type.bytes(); i++) {
                bytes.put((byte) (number >> (Byte.SIZE * i)));
            }
        }
        return bytes.flip();
    }

    private NDArray loadExternal(Scope scope, DType type, Message own, Path folder) throws IOException {
        Map<String, String> where = new HashMap<>();
        own.messages(13, entry -> Map.entry(entry.text(1), entry.text(2)))
                .forEach(entry -> where.put(entry.getKey(), entry.getValue()));
        try (InputStream in = Files.newInputStream(inside(folder, where.getOrDefault("location", "")))) {
            long offset = Long.parseLong(where.getOrDefault("offset", "0"));
            long rest = Files.size(inside(folder, where.getOrDefault("location", ""))) - offset;
            checkLength(
                    offset < 0
                            ? 0
                            : Math.min(
                                    rest,
                                    where.containsKey("length")
                                            ? Long.parseLong(where.get("length"))
                                            : size * type.bytes()),
                    type);
            in.skipNBytes(offset);
            NDArray flat = scope.empty(type, size);
            for (long start = 0; start < size; start += BYTES_AT_ONCE / type.bytes()) {
                NDArray part = flat.slice(Index.range(start, start + BYTES_AT_ONCE / type.bytes()));
                part.copyFrom(ByteBuffer.wrap(in.readNBytes((int) part.size() * type.bytes()))
                        .order(ByteOrder.LITTLE_ENDIAN));
            }
            return flat.reshape(shape);
        } catch (NumberFormatException | InvalidPathException e) {
            throw new IOException(
                    "the external data of " + Names.quoted(name) + " has no valid place; export it again", e);
        }
    }

    /** Links count too, since an archive with a model can bring its own. */
    private Path inside(Path folder, String location) throws IOException {
        Path file = folder.resolve(location).normalize();
        if (file.startsWith(folder) && !Files.isRegularFile(file)) {
            throw new IOException(
                    "its external data " + Names.quoted(location) + " is missing; copy it beside the model");
        }
        if (!file.startsWith(folder) || !file.toRealPath().startsWith(folder.toRealPath())) {
            throw new IOException("the external data of " + Names.quoted(name) + " lies outside the model's folder, at "
                    + Names.quoted(location) + "; copy it there");
        }
        return file;
    }

    private void checkLength(long bytes, DType type) throws IOException {
        if (bytes != size * type.bytes()) {
            throw new IOException(Names.quoted(name) + " needs " + size * type.bytes() + " bytes for its shape "
                    + Arrays.toString(shape) + ", but has " + Math.max(0, bytes) + "; copy or export it again");
        }
    }
}
