package io.warpbay.engine.io.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.warpbay.array.DType;
import io.warpbay.engine.io.file.ArrayFiles;
import io.warpbay.internal.compiler.layout.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code length} bytes that stand before the values in a {@code .npy} file. */
record NpyHeader(DType type, ByteOrder order, boolean columnMajor, Layout shape, long length) {
    /** NumPy's own limit. */
    private static final int MAX_LENGTH = 10_000;

    private static final int ALIGNMENT = 64;
    private static final String MAGIC = "\u0093NUMPY";
    private static final String ENTRY =
            "\\s*['\"](\\w+)['\"]\\s*:\\s*('[^']*'|\"[^\"]*\"|\\w+|\\([^()]*\\))\\s*(?:,|$)";
    private static final Pattern ENTRIES = Pattern.compile("\\G" + ENTRY);
    private static final Pattern TYPE = Pattern.compile("['\"]([<>|=]?)(.*)['\"]");

    /** Reads the header, and leaves the stream at the first value. */
    static NpyHeader read(InputStream file) throws IOException {
        String magic = text(ByteBuffer.wrap(file.readNBytes(MAGIC.length())));
        if (!MAGIC.startsWith(magic)) {
            throw new IOException(
                    magic.startsWith("PK")
                            ? "it is an .npz archive; read it with loadArchive, or unzip it"
                            : "it is not a .npy file; write it with numpy.save");
        }
        int version = take(file, 2).get();
        if (version < 1 || version > 3) {
            throw new IOException("its format version is " + version + ", but only 1 to 3 are known");
        }
        long length = version == 1
                ? Short.toUnsignedLong(take(file, 2).getShort())
                : Integer.toUnsignedLong(take(file, 4).getInt());
        if (length > MAX_LENGTH) {
            throw new IOException("its header claims " + length + " bytes, but at most " + MAX_LENGTH
                    + " are allowed; save it again");
        }
        return parse(text(take(file, (int) length)).strip(), MAGIC.length() + (version == 1 ? 4 : 6) + length);
    }

    /** Returns a header in format version 1, for little-endian values in row-major order, padded as NumPy pads it. */
    static byte[] bytesFor(DType type, Layout shape) {
        String lengths = Arrays.stream(shape.shape()).mapToObj(Long::toString).collect(Collectors.joining(", "));
        String entries = "{'descr': '%s%s', 'fortran_order': False, 'shape': (%s%s), }"
                .formatted(type.bytes() == 1 ? "|" : "<", code(type), lengths, shape.rank() == 1 ? "," : "");
        String padded =
                entries + " ".repeat(Math.floorMod(-(MAGIC.length() + 4 + entries.length() + 1), ALIGNMENT)) + "\n";
        return (MAGIC + "\1\0" + (char) (padded.length() & 0xff) + (char) (padded.length() >> 8) + padded)
                .getBytes(ISO_8859_1);
    }

    private static NpyHeader parse(String dictionary, long length) throws IOException {
        if (dictionary.matches("(?s).*descr['\"]\\s*:\\s*\\[.*")) {
            throw new NotNumbers("it holds records; save each field as an array of its own");
        }
        Map<String, String> entries = new HashMap<>();
        if (dictionary.startsWith("{") && dictionary.endsWith("}")) {
            ENTRIES.matcher(dictionary.substring(1, dictionary.length() - 1))
                    .results()
                    .forEach(entry -> entries.put(entry.group(1), entry.group(2)));
        }
        Matcher type = TYPE.matcher(entries.getOrDefault("descr", ""));
        String columnMajor = entries.getOrDefault("fortran_order", "");
        String shape = entries.getOrDefault("shape", "");
        if (entries.size() != 3 || !type.matches() || !columnMajor.matches("True|False") || !shape.startsWith("(")) {
            throw new IOException("its header is damaged; save it again");
        }
        return new NpyHeader(
                typeOf(type.group(2)),
                type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                columnMajor.equals("True"),
                shapeOf(shape),
                length);
    }

    private static Layout shapeOf(String tuple) throws IOException {
        try {
            // Python 2 wrote an L after each length.
            return Layout.of(Pattern.compile(",")
                    .splitAsStream(tuple.substring(1, tuple.length() - 1).strip())
                    .filter(length -> !length.isEmpty())
                    .mapToLong(length -> Long.parseLong(length.strip().replace("L", "")))
                    .toArray());
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "its header has an impossible shape, of at most " + Layout.MAX_RANK
                            + " lengths that are not negative; save it again",
                    e);
        }
    }

    private static DType typeOf(String code) throws IOException {
        if (code.startsWith("O")) {
            throw new NotNumbers("it holds pickled Python objects, which are never loaded; save an array of numbers");
        }
        return Arrays.stream(DType.values())
                .filter(type -> type != DType.BFLOAT16 && code(type).equals(code))
                .findFirst()
                .orElseThrow(() -> {
                    String reason = "its type '" + code.replaceAll("\\W", "?")
                            + "' is not supported; save booleans, integers, or real or complex numbers";
                    return code.matches("[SUVMma].*") ? new NotNumbers(reason) : new IOException(reason);
                });
    }

    private static String code(DType type) {
        return (type == DType.BOOL
                        ? "b"
                        : type.isFloating() ? "f" : type.isComplex() ? "c" : type.isUnsigned() ? "u" : "i")
                + type.bytes();
    }

    private static ByteBuffer take(InputStream file, int count) throws IOException {
        return ArrayFiles.fill(file, ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN));
    }

    private static String text(ByteBuffer bytes) {
        return ISO_8859_1.decode(bytes).toString();
    }

    /** A sound array of text, dates, records or objects, which an archive may have beside its numbers. */
    static final class NotNumbers extends IOException {
        private static final long serialVersionUID = 1;

        NotNumbers(String reason) {
            super(reason);
        }
    }
}
