package io.warpbay.embed;

import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.osgi.framework.Bundle;

/** Loads the classes of Warpbay's bundles on spare cores. What fails here fails again where it is needed. */
final class Preloader {
    /** With fewer, it would take the cores from the choice of toolkit. */
    private static final int FEWEST_CORES = 4;

    private final List<CompletableFuture<Void>> loads = new ArrayList<>();

    void load(List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            if (Runtime.getRuntime().availableProcessors() >= FEWEST_CORES
                    && String.valueOf(bundle.getSymbolicName()).startsWith("io.warpbay.")) {
                loads.add(CompletableFuture.runAsync(new FutureTask<>(() -> loadClasses(bundle)), HeadStart::onDaemon));
            }
        }
    }

    void await() {
        loads.forEach(CompletableFuture::join);
    }

    private static boolean loadClasses(Bundle bundle) throws ClassNotFoundException {
        for (URL file : Collections.list(bundle.findEntries("/io/warpbay", "*.class", true))) {
            String path = file.getPath();
            // These belong to a toolkit's class loader.
            if (!path.contains("/bound/") && !path.contains("/pinned/")) {
                bundle.loadClass(path.substring(1, path.lastIndexOf('.')).replace('/', '.'));
            }
        }
        return true;
    }
}
