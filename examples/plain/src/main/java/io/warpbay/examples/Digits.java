package io.warpbay.examples;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Handwritten digits of 8 x 8 pixels. The file {@code digits-credit.txt} beside this class names their source. */
public final class Digits {
    /** The number of pixels along each side of a picture. */
    public static final int SIDE = 8;

    private Digits() {}

    /** Returns one row for each picture, with values from 0 to 16. */
    public static NDArray load(Scope scope) throws IOException {
        return read(scope, "digits.npy");
    }

    /** Returns the digit that each picture shows. */
    public static NDArray labels(Scope scope) throws IOException {
        return read(scope, "digits-labels.npy");
    }

    private static NDArray read(Scope scope, String resource) throws IOException {
        Path file = Files.createTempFile("digits", ".npy");
        try (InputStream in = requireNonNull(Digits.class.getResourceAsStream(resource))) {
            Files.write(file, in.readAllBytes());
            return scope.load(file);
        } finally {
            Files.delete(file);
        }
    }
}
