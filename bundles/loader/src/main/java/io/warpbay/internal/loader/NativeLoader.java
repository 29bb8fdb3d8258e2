package io.warpbay.internal.loader;

import io.warpbay.WarpbayException;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The way into native code: it unpacks the bindings into a cache folder, probes the driver and binds toolkits. */
public final class NativeLoader {
    private final Path cache;
    private final Platform platform;
    private final Linker linker;

    private NativeLoader(Path cache, Platform platform) throws IOException {
        this.cache = cache;
        this.platform = platform;
        byte[] jna = Payload.read("payload/jna/jna.jar");
        Path folder = cache.resolve("jna-" + Long.toHexString(Payload.fingerprint(jna)));
        Path jar = CacheFiles.publish(folder.resolve("jna.jar"), jna);
        // JNA loads its library in place if that is a plain file; else it would unpack it into a folder of its choice.
        String dispatch = "com/sun/jna/" + platform.jnaName() + "/libjnidispatch.so";
        CacheFiles.publish(folder.resolve("classes").resolve(dispatch), Payload.entry(jar, dispatch));
        linker = BoundLoader.instantiate(
                PinnedLoaders.over(folder, List.of(jar)), Linker.class, "io.warpbay.loader.bound.JnaLinker");
    }

    /** Tells whether there are bindings for this operating system and processor. */
    public static boolean isSupported() {
        return Platform.current().isPresent();
    }

    /**
     * Prepares the cache folder.
     *
     * @throws WarpbayException if it cannot hold loadable code
     */
    public static NativeLoader open(Path cache) {
        try {
            return new NativeLoader(
                    Files.createDirectories(cache).toRealPath(),
                    Platform.current().orElseThrow());
        } catch (IOException | LinkageError | WarpbayException e) {
            throw new WarpbayException(
                    "Native code cannot be unpacked to and loaded from " + cache + " (" + e
                            + "). Set warpbay.home to a writable folder that is not mounted noexec.",
                    e);
        }
    }

    /** Finds and starts the driver, in {@code file} if one is named. */
    public DriverStatus probeDriver(Optional<Path> file) {
        return new DriverProbe(linker, platform).probe(file);
    }

    /**
     * Binds a toolkit and checks its compiler. That needs no driver.
     *
     * @throws WarpbayException with the reason, if the toolkit cannot be used
     */
    public BoundToolkit bind(ToolkitOffer offer) {
        return BoundToolkit.bind(offer, cache, platform, linker);
    }
}
