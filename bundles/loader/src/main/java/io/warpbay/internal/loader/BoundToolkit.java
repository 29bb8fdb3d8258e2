package io.warpbay.internal.loader;

import io.warpbay.CudaVersion;
import io.warpbay.WarpbayException;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.nvidia.Binaries;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A toolkit in whichever process has CUDA now. Each library is loaded there when it is first needed, and what this
 * returns is good for as long as that process is.
 */
public final class BoundToolkit {
    private static final Logger LOG = LoggerFactory.getLogger(BoundToolkit.class);
    private static final Pattern BUILTINS = Pattern.compile("libnvrtc-builtins\\.so\\.(\\d+\\.\\d+).*");

    private static final List<String> COMPILER = List.of(
            "nvrtcVersion",
            "nvrtcCreateProgram",
            "nvrtcDestroyProgram",
            "nvrtcCompileProgram",
            "nvrtcGetErrorString",
            "nvrtcGetProgramLogSize",
            "nvrtcGetProgramLog",
            "nvrtcAddNameExpression",
            "nvrtcGetLoweredName");
    private static final ClassLoader OWN = BoundToolkit.class.getClassLoader();

    private final ToolkitOffer offer;
    private final CudaVersion version;
    private final Preset preset;
    private final String identity;
    private final Supplier<NativeProcess> processes;

    /** The libraries that have been loaded, in any process, and the bundles with their glue. */
    private final Map<String, LoadedToolkit.Files> files = new ConcurrentHashMap<>();

    private final Map<String, WeakReference<ClassLoader>> glue = new ConcurrentHashMap<>();
    private volatile Map.@Nullable Entry<NativeProcess, LoadedToolkit> latest;
    private volatile Consumer<NativeProcess> preloading = process -> {};

    private BoundToolkit(ToolkitOffer offer, Machine machine, Supplier<NativeProcess> processes) throws IOException {
        this.offer = offer;
        this.processes = processes;
        version = offer.version().orElseThrow();
        preset = Preset.of(version, machine).orElseThrow();
        // A class loader keeps the first compiler that it was given.
        identity = offer.root() + " " + version + " " + offer.files(ToolkitOffer.NVRTC);
    }

    /**
     * Binds a toolkit and checks its compiler. That needs no driver.
     *
     * @throws WarpbayException with the reason, if the toolkit cannot be used
     */
    public static BoundToolkit bind(ToolkitOffer offer, Machine machine, Supplier<NativeProcess> processes) {
        try {
            BoundToolkit toolkit = new BoundToolkit(offer, machine, processes);
            Stream<String> output = toolkit.version.major() < 11
                    ? Stream.of("nvrtcGetPTXSize", "nvrtcGetPTX")
                    : Stream.of("nvrtcGetCUBINSize", "nvrtcGetCUBIN");
            toolkit.checkCompiler(toolkit.load(
                    toolkit.loaded(),
                    ToolkitOffer.NVRTC,
                    OWN,
                    Stream.concat(COMPILER.stream(), output).toList()));
            return toolkit;
        } catch (IOException e) {
            throw new WarpbayException("It cannot be bound: " + e.getMessage() + ".", e);
        }
    }

    /** Returns the offer that this toolkit came from. */
    public ToolkitOffer offer() {
        return offer;
    }

    /** Returns the CUDA release. */
    public CudaVersion version() {
        return version;
    }

    /** Returns the process that has CUDA now. */
    public NativeProcess process() {
        return processes.get();
    }

    /**
     * Tells whether the process can load all of this toolkit, since it has no other copy of what it can have only once.
     */
    public boolean fitsProcess() {
        for (Library library : Library.values()) {
            List<Path> own = filesIfPresent(library.toString());
            try {
                process().checkSingleCopies(own);
            } catch (IOException hasAnother) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns what loads into a fresh process all that has been needed so far, but for what a process can have only one
     * copy of. It is another object whenever that has grown.
     */
    public Consumer<NativeProcess> preloading() {
        return preloading;
    }

    /**
     * Loads a library, and instantiates a class that calls it through the presets. The class's package is defined anew
     * below this toolkit's class loader, from the bundle that declares {@code type}.
     *
     * @param symbols functions that the library must have, since calling an absent one ends the process
     * @throws WarpbayException if the library does not load, or another copy would answer for it
     */
    public <T> T bind(String library, List<String> symbols, Class<T> type, String className) {
        return bind(library, OWN, symbols, type, className);
    }

    /**
     * As {@link #bind(String, List, Class, String)}, for a library whose glue that bundle carries. It must have every
     * function that the class calls.
     */
    public <T> T bind(String library, Class<T> type, String className) {
        return bind(library, type.getClassLoader(), PresetCalls.of(type, className, library), type, className);
    }

    /** Loads a library that has no preset, with the checks of {@link #bind(String, List, Class, String)}. */
    public NativeFunctions functions(String library, List<String> symbols) {
        try {
            return load(loaded(), library, null, symbols);
        } catch (IOException e) {
            throw unusable(library, e);
        }
    }

    /** Throws if Windows lacks a library, such as Visual C++'s, that these files import from. */
    public void checkSystemLibraries(List<Path> files) throws IOException {
        if (Platform.runsOnWindows()) {
            WindowsImports.checkLibraries(files, this::opens);
        }
    }

    /** Returns the process's driver, which must be loaded. */
    public NativeFunctions driver() {
        return process().driver();
    }

    /** Loads NVML, which comes with the driver, if it is installed. */
    public Optional<NativeFunctions> management() {
        return process().management();
    }

    /** Loads a library that needs no other and lies beside the runtime, if there is a sound one of such a name. */
    public Optional<NativeFunctions> besideRuntime(Pattern name) {
        try (Stream<Path> all =
                Files.list(offer.files(ToolkitOffer.CUDART).get(0).resolveSibling("."))) {
            Optional<Path> file = all.filter(
                            each -> name.matcher(each.getFileName().toString()).matches())
                    .findFirst();
            if (file.isPresent()) {
                Binaries.checkLoadable(file.get(), Platform.currentName());
                return Optional.of(process().open(file.get().toRealPath().toString()));
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            LOG.debug("Handled: {} of {} does not load", name, this, e);
        }
        return Optional.empty();
    }

    /** Loads the runtime or the compiler now, with the checks of {@link #bind(String, List, Class, String)}. */
    public void require(String library, List<String> symbols) {
        try {
            load(loaded(), library, OWN, symbols);
        } catch (IOException e) {
            throw unusable(library, e);
        }
    }

    @Override
    public String toString() {
        return "CUDA " + version + " in " + offer.root();
    }

    private WarpbayException unusable(String library, IOException cause) {
        return new WarpbayException(
                "The " + library + " library of " + this + " cannot be used: " + cause.getMessage() + ".", cause);
    }

    private <T> T bind(String library, ClassLoader withGlue, List<String> symbols, Class<T> type, String className) {
        try {
            LoadedToolkit toolkit = loaded();
            load(toolkit, library, withGlue, symbols);
            return toolkit.instantiate(type, className);
        } catch (IOException e) {
            throw unusable(library, e);
        }
    }

    private List<Path> filesIfPresent(String library) {
        try {
            return offer.lacks(library).isPresent() || offer.needsDownload(library) ? List.of() : offer.files(library);
        } catch (IOException toldWhereItIsNeeded) {
            return List.of();
        }
    }

    private LoadedToolkit loaded() throws IOException {
        NativeProcess process = process();
        Map.Entry<NativeProcess, LoadedToolkit> known = latest;
        if (known == null || known.getKey() != process) {
            known = Map.entry(process, process.toolkit(preset, version, identity));
            latest = known;
        }
        return known.getValue();
    }

    private NativeFunctions load(
            LoadedToolkit toolkit, String library, @Nullable ClassLoader withGlue, List<String> symbols)
            throws IOException {
        LoadedToolkit.Files own = files.get(library);
        if (own == null) {
            // Before CUDA 12 each glue file needs the runtime.
            own = new LoadedToolkit.Files(
                    library, version.major() < 12 ? offer.files(ToolkitOffer.CUDART) : List.of(), offer.files(library));
        }
        NativeFunctions functions = toolkit.load(own, withGlue, symbols);
        if (withGlue != null) {
            glue.put(library, new WeakReference<>(withGlue));
        }
        if (files.put(library, own) == null) {
            preloading = this::preload;
        }
        return functions;
    }

    private void preload(NativeProcess process) {
        try {
            LoadedToolkit toolkit = process.toolkit(preset, version, identity);
            for (LoadedToolkit.Files library : files.values()) {
                WeakReference<ClassLoader> bundle = glue.get(library.name());
                ClassLoader withGlue = bundle == null ? null : bundle.get();
                if (!SingleCopyLibraries.isAny(library.own(), Platform.currentName())
                        && (bundle == null || withGlue != null)) {
                    toolkit.load(library, withGlue, List.of());
                    if (withGlue != null) {
                        toolkit.initialise(library.name());
                    }
                }
            }
        } catch (IOException e) {
            throw unusable("preloaded", e);
        }
    }

    private boolean opens(String library) {
        try {
            process().open(library);
            return true;
        } catch (UnsatisfiedLinkError absent) {
            return false;
        }
    }

    private void checkCompiler(NativeFunctions nvrtc) throws IOException {
        int[] major = new int[1];
        int[] minor = new int[1];
        nvrtc.call("nvrtcVersion", major, minor);
        CudaVersion reported = new CudaVersion(major[0], minor[0]);
        if (reported.major() != version.major()) {
            throw new IOException(
                    "its NVRTC is from CUDA " + reported + ", not " + version + "; reinstall the toolkit");
        }
        for (Path file : offer.files(ToolkitOffer.NVRTC)) {
            Matcher builtins = BUILTINS.matcher(file.getFileName().toString());
            if (builtins.matches() && !CudaVersion.parse(builtins.group(1)).equals(reported)) {
                throw new IOException("NVRTC " + reported + " does not go with " + file + "; reinstall the toolkit");
            }
        }
    }
}
