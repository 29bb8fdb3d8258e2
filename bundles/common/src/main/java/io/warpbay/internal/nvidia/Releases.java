package io.warpbay.internal.nvidia;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which release a library is, without loading it. */
public final class Releases {
    private static final Pattern IN_NAME = Pattern.compile("\\.so\\.\\d+\\.(\\d{1,4})");
    private static final Pattern IN_HEADER = Pattern.compile("#define \\w+_MINOR +(\\d{1,4})");

    private Releases() {}

    /**
     * Returns the minor version from the file's real name or, as wheels have no such name, from the header beside its
     * folder.
     */
    public static OptionalInt minor(Library library, Path file) throws IOException {
        Path real = file.toRealPath();
        Matcher minor = IN_NAME.matcher(real.getFileName().toString());
        Path header = real.resolveSibling("../include/" + library + (library == Library.CUDNN ? "_version.h" : ".h"));
        boolean found = minor.find();
        if (!found && Files.isRegularFile(header)) {
            minor = IN_HEADER.matcher(Files.readString(header, StandardCharsets.ISO_8859_1));
            found = minor.find();
        }
        return found ? OptionalInt.of(Integer.parseInt(minor.group(1))) : OptionalInt.empty();
    }
}
