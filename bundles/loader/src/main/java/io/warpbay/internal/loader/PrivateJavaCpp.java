package io.warpbay.internal.loader;

import io.warpbay.internal.host.CacheFiles;
import io.warpbay.loader.classes.Payload;
import io.warpbay.loader.classes.PinnedLoaders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lays out the class path of one toolkit's JavaCPP, changed so that it loads nothing by itself. */
final class PrivateJavaCpp {
    private static final String SYSTEM = "io/warpbay/loader/pinned/PrivateSystem";

    private static final String ADDRESS = "io/warpbay/loader/pinned/Address.class";

    /** The classes that read JavaCPP's properties. Check the list when JavaCPP is upgraded. */
    private static final List<String> REDIRECTED = List.of("Loader", "Loader$Detector", "Pointer", "tools/Logger");

    private final Preset release;
    private final Map<String, Path> glue = new HashMap<>();
    private final Path folder;
    private final ClassLoader loader;

    /** Unpacks a preset into a folder that belongs to the toolkit with this identity. */
    PrivateJavaCpp(Path cache, Preset release, String identity) throws IOException {
        this.release = release;
        byte[] javacpp = release.read("javacpp.jar");
        byte[] preset = release.read("cuda.jar");
        byte[] system = Payload.read(SYSTEM + ".class");
        byte[] address = Payload.read(ADDRESS);
        folder = cache.resolve("cuda" + release.name() + "-"
                + CacheFiles.nameFor(Payload.fingerprint(javacpp, preset, system, address) + identity));
        Path javacppJar = CacheFiles.publish(folder.resolve("javacpp.jar"), javacpp);
        Path presetJar = CacheFiles.publish(folder.resolve("cuda.jar"), preset);
        Path classes = folder.resolve("classes");
        CacheFiles.publish(classes.resolve(SYSTEM + ".class"), system);
        CacheFiles.publish(classes.resolve(ADDRESS), address);
        for (String name : REDIRECTED) {

            String entry = "org/bytedeco/javacpp/" + name + ".class";
            CacheFiles.publish(
                    classes.resolve(entry), Payload.withConstant(javacppJar, entry, "java/lang/System", SYSTEM));
        }
        loader = PinnedLoaders.over(folder, List.of(javacppJar, presetJar));
    }

    Path folder() {
        return folder;
    }

    ClassLoader loader() {
        return loader;
    }

    /** Returns this toolkit's own copy of a glue file that a bundle carries. */
    synchronized Path glue(ClassLoader bundle, String resource) throws IOException {
        Path file = glue.get(resource);
        if (file == null) {
            file = CacheFiles.publish(folder.resolve(Path.of(resource).getFileName()), release.read(bundle, resource));
            glue.put(resource, file);
        }
        return file;
    }

    /** Loads a native library for the private classes. Loading it again does nothing. */
    void load(Path library) throws IOException {
        try {
            loader.loadClass(SYSTEM.replace('/', '.'))
                    .getMethod("load", String.class)
                    .invoke(null, library.toString());
        } catch (ReflectiveOperationException e) {
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }
}
