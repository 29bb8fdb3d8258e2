package io.warpbay.engine.io.safetensors;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.io.file.ArrayFiles;
import io.warpbay.engine.io.file.ArrayValues;
import io.warpbay.internal.math.Temporaries;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads and writes safetensors files: the header's length, the header, and then all values without a gap. */
public final class SafetensorsFiles {
    /** The format's own limit. */
    private static final int MOST_HEADER_BYTES = 100_000_000;

    private SafetensorsFiles() {}

    /** Implements {@link Scope#loadSafetensors}. */
    public static Map<String, NDArray> load(Scope scope, Path path) {
        try (InputStream in = Files.newInputStream(path);
                Temporaries temps = Temporaries.in(scope)) {
            long length = ArrayFiles.fill(in, littleEndianLong()).getLong();
            long rest = Files.size(path) - Long.BYTES;
            if (length < 0 || length > Math.min(rest, MOST_HEADER_BYTES)) {
                throw new IOException("it is truncated, or no safetensors file: its header would have "
                        + Long.toUnsignedString(length) + " bytes, of at most " + Math.min(rest, MOST_HEADER_BYTES)
                        + "; download it again, and not as a Git LFS pointer");
            }
            List<Tensor> tensors = SafetensorsHeader.parse(in.readNBytes((int) length)).stream()
                    .sorted(Comparator.comparingLong(Tensor::start).thenComparingLong(Tensor::end))
                    .toList();
            checkCoverage(tensors, rest - length);
            Map<String, NDArray> arrays = new LinkedHashMap<>();
            for (Tensor tensor : tensors) {
                arrays.put(
                        tensor.name(),
                        ArrayFiles.read(temps, in, tensor.type(), tensor.shape().size(), ByteOrder.LITTLE_ENDIAN)
                                .reshape(tensor.shape().shape()));
            }
            arrays.values().forEach(temps::keep);
            return Collections.unmodifiableMap(arrays);
        } catch (IOException e) {
            throw ArrayFiles.failure("Cannot load " + path, e);
        }
    }

    /** Implements {@link Scope#saveSafetensors}. The widest types come first, so that each array is aligned. */
    public static void save(List<String> names, List<ArrayValues> arrays, Map<String, String> metadata, Path path) {
        List<Integer> order = IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> -arrays.get(i).type().bytes()))
                .toList();
        List<Tensor> tensors = new ArrayList<>();
        for (int i : order) {
            long start = tensors.isEmpty() ? 0 : tensors.get(tensors.size() - 1).end();
            tensors.add(
                    new Tensor(names.get(i), arrays.get(i).type(), arrays.get(i).shape(), start));
        }
        ArrayFiles.save(path, out -> {
            byte[] header = SafetensorsHeader.format(tensors, metadata);
            if (header.length > MOST_HEADER_BYTES) {
                throw new IOException("its header would have more than " + MOST_HEADER_BYTES
                        + " bytes; split the arrays over several files");
            }
            out.write(littleEndianLong().putLong(header.length).array());
            out.write(header);
            for (int i : order) {
                ArrayFiles.write(arrays.get(i), out);
            }
        });
    }

    /** Comes before any array is allocated, so that a damaged header costs no memory. */
    private static void checkCoverage(List<Tensor> tensors, long bytes) throws IOException {
        long end = 0;
        for (Tensor tensor : tensors) {
            if (tensor.start() != end || tensor.end() < end) {
                throw new IOException(ArrayFiles.quoted(tensor.name())
                        + " does not begin where the array before it ends; save it again");
            }
            end = tensor.end();
        }
        if (end != bytes) {
            throw new IOException("it is " + (end > bytes ? "truncated" : "too long") + ": its arrays need " + end
                    + " bytes, but it has " + bytes + "; copy or save it again");
        }
    }

    private static ByteBuffer littleEndianLong() {
        return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
}
