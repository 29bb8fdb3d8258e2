package io.warpbay.internal.nvidia;

import io.warpbay.CudaVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks a library's files by name.
 *
 * @param entries the files to pick from, in the order of search
 * @param toolkit the release that they must belong to
 * @param windows whether they are DLLs
 */
public record LibraryFiles(List<Path> entries, CudaVersion toolkit, boolean windows) {
    private static final String BUILTINS = "nvrtc-builtins";

    /** Returns the parts of a library that have no file. */
    public List<String> missing(Library library) {
        return library.parts().stream()
                .filter(part -> find(library, part).isEmpty())
                .toList();
    }

    /** Returns a library's own files in load order, as far as they are there. */
    public List<Path> of(Library library) {
        List<String> parts = new ArrayList<>(library.parts());
        if (library == Library.CUDNN) {
            // Its set of parts varies by release, and it ends the process over one that it misses.
            Pattern stem = Pattern.compile("(?:lib)?(cudnn_[a-z_]+).*");
            parts.addAll(
                    parts.size() - 1,
                    entries.stream()
                            .map(entry -> stem.matcher(nameOf(entry)))
                            .filter(Matcher::matches)
                            .map(name -> name.group(1))
                            .sorted()
                            .toList());
        }
        return parts.stream()
                .distinct()
                .flatMap(part -> find(library, part).stream())
                .toList();
    }

    /** Returns the entries that may be a library's in any release. */
    public List<Path> ofAnyRelease(Library library) {
        String name = library.parts().get(library.parts().size() - 1);
        return entries.stream().filter(entry -> nameOf(entry).contains(name)).toList();
    }

    /** Returns the entries that are a part's in any release. */
    public List<Path> anyRelease(String part) {
        return matching(part, "\\d+");
    }

    /** Returns what a part's file is called, roughly, for a message. */
    public String expectedName(Library library, String part) {
        int number = library.number(toolkit.major());
        return windows ? part + "*" + number + "*.dll" : "lib" + part + ".so." + number;
    }

    private Optional<Path> find(Library library, String part) {
        String number = String.valueOf(library.number(toolkit.major()));
        // The builtins carry the minor in their name, and an upgrade can leave older ones behind.
        List<Path> exact = part.equals(BUILTINS) ? matching(part, number + "\\.?" + toolkit.minor()) : List.of();
        return Stream.concat(exact.stream(), matching(part, number).stream()).findFirst();
    }

    private List<Path> matching(String part, String number) {
        Pattern form = Pattern.compile(
                windows
                        ? "(?i)" + part + "((64)?_" + number + "[\\d_]*)?\\.dll"
                        : "lib" + part + "\\.so\\." + number + "(\\.\\d+)*");
        return entries.stream()
                .filter(entry -> form.matcher(nameOf(entry)).matches())
                .toList();
    }

    private static String nameOf(Path entry) {
        return entry.getFileName().toString();
    }
}
