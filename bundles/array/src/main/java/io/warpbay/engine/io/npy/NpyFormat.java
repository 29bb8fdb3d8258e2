package io.warpbay.engine.io.npy;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.io.file.ArrayFiles;
import io.warpbay.engine.io.file.ArrayValues;
import io.warpbay.internal.math.Temporaries;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.IntStream;

/** An array as the bytes of a {@code .npy} file, which pass through a buffer of bounded size. */
final class NpyFormat {
    private NpyFormat() {}

    /** Reads an array from a stream that holds so many bytes. */
    static NDArray read(Scope scope, InputStream in, long length) throws IOException {
        NpyHeader header = NpyHeader.read(in);
        long bytes = header.shape().size() * header.type().bytes();
        if (length - header.length() < bytes) {
            throw new IOException("it is truncated: its shape " + header.shape() + " needs " + bytes
                    + " bytes of values, but it has " + (length - header.length()) + "; copy or save it again");
        }
        try (Temporaries temps = Temporaries.in(scope)) {
            NDArray flat =
                    ArrayFiles.read(temps, in, header.type(), header.shape().size(), header.order());
            long[] shape = header.shape().shape();
            if (!header.columnMajor()) {
                return temps.keep(flat.reshape(shape));
            }
            long[] reversed = IntStream.range(0, shape.length)
                    .mapToLong(axis -> shape[shape.length - 1 - axis])
                    .toArray();
            return temps.keep(flat.reshape(reversed).transpose().copy().eval());
        }
    }

    static void write(ArrayValues values, OutputStream out) throws IOException {
        if (values.type() == DType.BFLOAT16) {
            throw new IllegalArgumentException(
                    "The .npy format has no bfloat16; save astype(FLOAT32), which loses nothing");
        }
        out.write(NpyHeader.bytesFor(values.type(), values.shape()));
        ArrayFiles.write(values, out);
    }
}
