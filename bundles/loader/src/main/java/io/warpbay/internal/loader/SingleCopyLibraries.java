package io.warpbay.internal.loader;

import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.ProcessRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The libraries of which a process can have only one copy: cuDNN, which opens its parts by name, and on Windows all.
 */
public final class SingleCopyLibraries {
    private static final String TYPE = "ResidentLibrary";

    private SingleCopyLibraries() {}

    /** Throws if the process has another copy of one of these files. */
    public static void check(List<Path> files, String platform) throws IOException {
        for (Path file : exclusive(files, platform)) {
            requireSame(
                    file,
                    ProcessRegistry.find(TYPE, keyOf(file))
                            .orElse(CacheFiles.real(file).toString()));
        }
    }

    /** Notes that these files are about to be loaded, or throws as {@link #check} does. */
    public static void claim(List<Path> files, String platform) throws IOException {
        check(files, platform);
        for (Path file : exclusive(files, platform)) {
            requireSame(
                    file,
                    ProcessRegistry.hold(
                            TYPE, keyOf(file), CacheFiles.real(file).toString()));
        }
    }

    /** Tells whether any of some files is of such a library. */
    static boolean isAny(List<Path> files, String platform) {
        return !exclusive(files, platform).isEmpty();
    }

    private static List<Path> exclusive(List<Path> files, String platform) {
        return files.stream()
                .filter(file -> platform.startsWith("windows") || keyOf(file).startsWith("libcudnn"))
                .toList();
    }

    private static String keyOf(Path file) {
        return file.getFileName().toString().toLowerCase(Locale.ROOT).replaceFirst("\\.so\\..*", "");
    }

    private static void requireSame(Path file, Object resident) throws IOException {
        if (!resident.equals(CacheFiles.real(file).toString())) {
            throw new IOException(file + " is waiting for a restart, since this process has loaded " + resident
                    + " and cannot have both");
        }
    }
}
