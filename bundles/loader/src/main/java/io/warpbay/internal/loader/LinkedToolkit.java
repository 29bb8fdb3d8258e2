package io.warpbay.internal.loader;

import io.warpbay.CudaVersion;
import io.warpbay.WarpbayException;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.linker.Elf;
import io.warpbay.internal.linker.LinkedFunctions;
import io.warpbay.internal.linker.Linker;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.linker.ProcessMaps;
import io.warpbay.internal.nvidia.Binaries;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.nvidia.Releases;
import io.warpbay.loader.classes.BoundLoader;
import io.warpbay.loader.classes.Payload;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A toolkit in this process. */
final class LinkedToolkit implements LoadedToolkit {
    private static final Logger LOG = LoggerFactory.getLogger(LinkedToolkit.class);

    private final CudaVersion version;
    private final Platform platform;
    private final Linker linker;
    private final PrivateJavaCpp javacpp;

    /** For each library, the handles in which its functions are looked for, its main file's first. */
    private final Map<String, List<Long>> loaded = new HashMap<>();

    LinkedToolkit(CudaVersion version, PrivateJavaCpp javacpp, Platform platform, Linker linker) {
        this.version = version;
        this.javacpp = javacpp;
        this.platform = platform;
        this.linker = linker;
    }

    @Override
    public synchronized NativeFunctions load(Files files, @Nullable ClassLoader withGlue, List<String> symbols)
            throws IOException {
        String library = files.name();
        List<Long> handles = loaded.get(library);
        if (handles == null) {
            try (ForeignCalls.Call loading = ForeignCalls.into("the loading of " + library)) {
                handles = open(files, withGlue);
            } catch (UnsatisfiedLinkError e) {
                throw new IOException(e.getMessage(), e);
            }
            loaded.put(library, handles);
        }
        for (String symbol : symbols) {
            long own = handles.stream()
                    .mapToLong(handle -> linker.symbol(handle, symbol))
                    .filter(address -> address != 0)
                    .findFirst()
                    .orElse(0);
            long global = platform.isWindows() ? 0 : linker.symbol(Linker.GLOBAL, symbol);
            if (own == 0) {
                throw new IOException(
                        Releases.lack(Library.named(library).orElseThrow(), files.own(), symbol, version));
            }
            if (global != 0 && global != own) {
                throw new IOException(ProcessMaps.fileAt(global).orElseThrow() + " would answer in place of "
                        + ProcessMaps.fileAt(own).orElseThrow()
                        + ", as its symbols are global; take it out of LD_PRELOAD");
            }
        }
        return new LinkedFunctions(linker, handles.get(0));
    }

    @Override
    public void initialise(String library) {
        try {
            Class.forName("org.bytedeco.cuda.global." + library, true, javacpp.loader());
        } catch (ClassNotFoundException e) {
            throw new WarpbayException("The presets have no " + library + ".", e);
        }
    }

    @Override
    public <T> T instantiate(Class<T> type, String className) {
        return BoundLoader.instantiate(javacpp.loader(), type, className);
    }

    private List<Long> open(Files files, @Nullable ClassLoader withGlue) throws IOException {
        String library = files.name();
        List<Path> needed = new ArrayList<>();
        for (Path file : Stream.concat(files.runtime().stream(), files.own().stream())
                .distinct()
                .toList()) {
            Binaries.checkLoadable(file, platform.toString());
            needed.add(file.toRealPath());
        }
        SingleCopyLibraries.claim(needed, platform.toString());
        Path main = needed.get(needed.size() - 1);
        LOG.debug("Loading {}", needed);
        List<Path> glue = withGlue == null ? List.of() : List.of(javacpp.glue(withGlue, platform.glue(library)));
        if (platform.isWindows()) {
            return openOnWindows(needed, glue);
        }
        needed.addAll(glue);
        Path shim = javacpp.folder().resolve("shim-" + CacheFiles.nameFor(needed.toString()) + ".so");
        // CUDA 10's NVRTC asks for its builtins by a name that is not their soname, so the shim answers to that.
        String soname = version.major() == 10 && library.equals(ToolkitOffer.NVRTC)
                ? "libnvrtc-builtins.so"
                : shim.getFileName().toString();
        javacpp.load(CacheFiles.publish(shim, Elf.shim(soname, needed, platform)));
        return List.of(linker.open(main.toString()));
    }

    /**
     * Windows binds a DLL's needs to those of the same names that are loaded, and looks for a function in one DLL only.
     */
    private List<Long> openOnWindows(List<Path> needed, List<Path> glue) throws IOException {
        WindowsImports.checkLibraries(needed, this::opens);
        List<Long> handles = new ArrayList<>();
        needed.forEach(file -> handles.add(0, linker.open(file.toString())));
        Map<String, Long> byName = new HashMap<>();
        for (Path file : glue) {
            byte[] relaxed = WindowsImports.relax(file, each -> {
                long library = byName.computeIfAbsent(each.library(), linker::findLoaded);
                return library == 0 || linker.symbol(library, each.function()) != 0;
            });
            // Another process may have loaded the copy for an earlier driver, and then that cannot be replaced.
            Path folder = file.resolveSibling("imports-" + Long.toHexString(Payload.fingerprint(relaxed)));
            javacpp.load(CacheFiles.publish(folder.resolve(file.getFileName()), relaxed));
        }
        return handles;
    }

    private boolean opens(String library) {
        try {
            return linker.open(library) != 0;
        } catch (UnsatisfiedLinkError absent) {
            return false;
        }
    }
}
