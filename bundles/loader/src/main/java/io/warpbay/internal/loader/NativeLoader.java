package io.warpbay.internal.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.CudaVersion;
import io.warpbay.WarpbayException;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.FileNames;
import io.warpbay.internal.linker.LinkedFunctions;
import io.warpbay.internal.linker.Linker;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.linker.Platform;
import io.warpbay.loader.classes.BoundLoader;
import io.warpbay.loader.classes.Payload;
import io.warpbay.loader.classes.PinnedLoaders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The way into native code: it unpacks the bindings into a cache folder, probes the driver and binds toolkits. */
public final class NativeLoader implements NativeProcess {
    private static final String UPCALL = "io/warpbay/loader/pinned/Upcall.class";
    private static final String JNA_CORE = "com/sun/jna/Native.class";
    private static final int CS_GNU_LIBC_VERSION = 2;

    private final Path cache;
    private final Platform platform;
    private final Path jnaFolder;
    private final Linker linker;
    private final Map<String, LoadedToolkit> toolkits = new HashMap<>();

    private NativeLoader(Path cache, Platform platform) throws IOException {
        this.cache = cache;
        this.platform = platform;
        byte[] jna = Payload.read("payload/jna/jna.jar");
        byte[] upcall = Payload.read(UPCALL);
        jnaFolder =
                cache.resolve("jna-" + Long.toHexString(Payload.fingerprint(jna, upcall, JNA_CORE.getBytes(UTF_8))));
        CacheFiles.publish(jnaFolder.resolve("classes").resolve(UPCALL), upcall);
        Path jar = CacheFiles.publish(jnaFolder.resolve("jna.jar"), jna);
        // JNA loads its library in place if that is a plain file; else it would unpack it into a folder of its choice.
        CacheFiles.publish(
                jnaFolder.resolve("classes").resolve(platform.jnaDispatch()),
                Payload.entry(jar, platform.jnaDispatch()));
        // It would still make a folder for that below user.home, or in the working directory if that is unknown.
        CacheFiles.publish(
                jnaFolder.resolve("classes").resolve(JNA_CORE),
                Payload.withConstant(jar, JNA_CORE, "jna.tmpdir", "java.io.tmpdir"));
        linker = BoundLoader.instantiate(
                PinnedLoaders.over(jnaFolder, List.of(jar)), Linker.class, "io.warpbay.loader.bound.JnaLinker");
    }

    /**
     * Prepares the cache folder, one thread at a time, since Windows replaces no library that another has loaded.
     *
     * @throws WarpbayException if it cannot hold loadable code
     */
    public static synchronized NativeLoader open(Path cache, Platform platform) {
        // The JDK's class loaders fail without a word of the cause if they cannot name the working directory.
        FileNames.of(System.getProperty("user.dir"));

        try {
            return new NativeLoader(Files.createDirectories(cache).toRealPath(), platform);
        } catch (IOException | LinkageError | WarpbayException e) {
            throw new WarpbayException(
                    "Native code cannot be unpacked to and loaded from " + cache + " (" + e
                            + "). Set warpbay.home to a writable folder that is not mounted noexec.",
                    e);
        }
    }

    /** Returns the minor version of this process's glibc, if that is its C library. */
    public OptionalInt glibc() {
        byte[] text = new byte[64];
        if (!platform.isWindows()) {
            linker.call(Linker.GLOBAL, "confstr", CS_GNU_LIBC_VERSION, text, (long) text.length);
        }
        Matcher version = Pattern.compile("glibc 2\\.(\\d+)").matcher(new String(text, UTF_8));
        return version.find() ? OptionalInt.of(Integer.parseInt(version.group(1))) : OptionalInt.empty();
    }

    /** Tells whether the process's driver is settled, since the first that is loaded answers for every other. */
    public boolean hasDriver() {
        return linker.findLoaded(DriverFiles.name(platform)) != 0;
    }

    @Override
    public DriverStatus startDriver(Optional<Path> file) {
        return new DriverProbe(linker, platform).probe(file);
    }

    @Override
    public DriverStatus startCompatDriver(Path folder) throws IOException {
        List<Path> files = DriverFiles.inCompatFolder(folder);
        files.forEach(file -> linker.open(file.toString()));
        return startDriver(Optional.of(files.get(files.size() - 1)));
    }

    /**
     * Starts the driver in a folder, or else the system's, in a child process.
     *
     * @throws IOException with the reason, if it does not work there
     */
    public DriverTrial.Result tryDriver(Optional<Path> compatFolder, Duration patience) throws IOException {
        List<String> files = compatFolder.isPresent()
                ? DriverFiles.inCompatFolder(compatFolder.get()).stream()
                        .map(Path::toString)
                        .toList()
                : List.of(DriverFiles.system());
        return new DriverTrial(jnaFolder, patience).run(files);
    }

    /** Makes or retains a GPU's primary context, and returns what releases it, unless the driver refuses. */
    public Optional<Runnable> retainContext(Gpu gpu) {
        long driver = linker.findLoaded(DriverFiles.name(platform));
        int[] device = new int[1];
        // The second form came with CUDA 11.
        String release = linker.symbol(driver, "cuDevicePrimaryCtxRelease_v2") != 0
                ? "cuDevicePrimaryCtxRelease_v2"
                : "cuDevicePrimaryCtxRelease";
        return linker.call(driver, "cuDeviceGet", device, gpu.ordinal()) == 0
                        && linker.call(driver, "cuDevicePrimaryCtxRetain", new long[1], device[0]) == 0
                ? Optional.of(() -> linker.call(driver, release, device[0]))
                : Optional.empty();
    }

    /**
     * Returns the linker, for a library of the host's own. It belongs to no class loader, and so outlives any bundle.
     */
    public Linker linker() {
        return linker;
    }

    /** Returns the cache folder. */
    public Path cache() {
        return cache;
    }

    @Override
    public synchronized LoadedToolkit toolkit(Preset preset, CudaVersion version, String identity) throws IOException {
        LoadedToolkit known = toolkits.get(identity);
        if (known == null) {
            known = new LinkedToolkit(version, new PrivateJavaCpp(cache, preset, identity), platform, linker);
            toolkits.put(identity, known);
        }
        return known;
    }

    @Override
    public NativeFunctions driver() {
        return open(DriverFiles.name(platform));
    }

    @Override
    public Optional<NativeFunctions> management() {
        return DriverFiles.openManagement(linker, platform);
    }

    @Override
    public NativeFunctions system() {
        return new LinkedFunctions(linker, Linker.GLOBAL);
    }

    @Override
    public NativeFunctions open(String file) {
        return new LinkedFunctions(linker, linker.open(file));
    }

    @Override
    public void checkSingleCopies(List<Path> files) throws IOException {
        SingleCopyLibraries.check(files, platform.toString());
    }
}
