package io.warpbay.embed;

import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.framework.Bundle;

/** Readies the code of resolved bundles on other threads. What fails here fails again where it is needed. */
final class Preloader {
    /** With fewer, loading every class would take the cores from the choice of toolkit. */
    private static final int FEWEST_CORES = 4;

    private final List<SideTask<?, ?>> tasks = new ArrayList<>();

    void load(List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            if (Runtime.getRuntime().availableProcessors() >= FEWEST_CORES
                    && String.valueOf(bundle.getSymbolicName()).startsWith("io.warpbay.")) {
                tasks.add(SideTask.start(() -> loadClasses(bundle)));
            }
        }
    }

    @SuppressWarnings("unchecked")
    void playPrelude(Bundle runtime, String settings) {
        tasks.add(SideTask.start(() -> {
            Class<?> prelude = runtime.loadClass("io.warpbay.runtime.Prelude");
            ((Consumer<String>) prelude.getConstructor().newInstance()).accept(settings);
            return true;
        }));
    }

    void await() {
        tasks.forEach(SideTask::await);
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
