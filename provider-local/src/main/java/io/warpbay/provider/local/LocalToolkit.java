package io.warpbay.provider.local;

import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An installed toolkit, as an offer. All its libraries come from one installation and one CUDA major. */
final class LocalToolkit implements ToolkitOffer {
    private static final Pattern SONAME = Pattern.compile("lib(?:cudart|nvrtc)\\.so\\.(\\d{1,3})(\\..*)?");

    /** The files of each library, in load order. */
    private static final Map<String, List<String>> PARTS = Map.of(
            CUDART,
            List.of("cudart"),
            NVRTC,
            List.of("nvrtc-builtins", "nvrtc"),
            "cublas",
            List.of("cublasLt", "cublas"));

    private final Installation installation;
    private final int major;
    private final Optional<CudaVersion> version;
    private final Map<String, List<Path>> files = new TreeMap<>();
    private final List<String> problems = new ArrayList<>();

    LocalToolkit(Installation installation) {
        this.installation = installation;
        this.major = majorOf("cudart").or(() -> majorOf("nvrtc")).orElse(0);
        this.version = Versions.of(installation, major);
        PARTS.forEach((library, parts) -> {
            List<Path> found =
                    parts.stream().flatMap(part -> find(part).stream()).toList();
            if (found.size() == parts.size()) {
                files.put(library, found);
            }
        });
        for (String required : List.of(CUDART, NVRTC)) {
            requireNonNull(PARTS.get(required)).stream()
                    .filter(part -> find(part).isEmpty())
                    .map(this::whyMissing)
                    .forEach(problems::add);
        }
        if (version.isEmpty() && problems.isEmpty()) {
            problems.add("Nothing in it tells its version.");
        }
    }

    /** Returns what is the same for all paths that lead to this toolkit. */
    Path identity() {
        return find("cudart").map(Folders::real).orElse(root());
    }

    @Override
    public Optional<CudaVersion> version() {
        return version;
    }

    @Override
    public Path root() {
        return installation.root();
    }

    @Override
    public Set<String> libraries() {
        return Collections.unmodifiableSet(files.keySet());
    }

    @Override
    public List<Path> files(String library) throws IOException {
        List<Path> found = files.get(library);
        if (found == null) {
            throw new FileNotFoundException(root() + " has no " + library);
        }
        return found;
    }

    @Override
    public List<Path> includeFolders() {
        return installation.includeFolders();
    }

    @Override
    public List<String> problems() {
        return List.copyOf(problems);
    }

    private Optional<Integer> majorOf(String part) {
        return installation.entries("lib" + part + ".so.*").stream()
                .map(path -> SONAME.matcher(path.getFileName().toString()))
                .filter(Matcher::matches)
                .map(name -> Integer.valueOf(name.group(1)))
                .max(Comparator.naturalOrder());
    }

    private Optional<Path> find(String part) {
        String soname = "lib" + part + ".so." + major;
        // The builtins carry the minor in their soname, and an upgrade can leave older ones behind.
        Stream<String> exact =
                version.stream().filter(each -> part.equals("nvrtc-builtins")).map(each -> soname + "." + each.minor());
        return Stream.concat(exact, Stream.of(soname, soname + ".*"))
                .flatMap(glob -> installation.entries(glob).stream())
                .filter(path -> Files.isRegularFile(path) && !Folders.isStub(path))
                .findFirst();
    }

    private String whyMissing(String part) {
        for (Path entry : installation.entries("lib" + part + ".so.*")) {
            if (!Files.isRegularFile(entry)) {
                return entry + " is a link that leads nowhere.";
            }
            if (Folders.isStub(entry)) {
                return entry + " is a link-time stub.";
            }
            if (!entry.getFileName().toString().startsWith("lib" + part + ".so." + major)) {
                return "It mixes versions: " + entry + " is not from CUDA " + major + ".";
            }
        }
        return "It lacks lib" + part + ".so." + major + ".";
    }
}
