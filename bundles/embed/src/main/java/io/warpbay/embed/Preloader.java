package io.warpbay.embed;

import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.framework.Bundle;

/** Readies the code of resolved bundles on spare cores. What fails here fails again where it is needed. */
final class Preloader {
    /** With fewer, it would take the cores from the choice of toolkit. */
    private static final int FEWEST_CORES = 4;

    private final List<SideTask<?, ?>> tasks = new ArrayList<>();

    void load(List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            if (String.valueOf(bundle.getSymbolicName()).startsWith("io.warpbay.")) {
                begin(() -> loadClasses(bundle));
            }
        }
    }

    @SuppressWarnings("unchecked")
    void playPrelude(Bundle runtime, String settings) {
        begin(() -> {
            Class<?> prelude = runtime.loadClass("io.warpbay.runtime.Prelude");
            ((Consumer<String>) prelude.getConstructor().newInstance()).accept(settings);
            return true;
        });
    }

    void await() {
        tasks.forEach(SideTask::await);
    }

    private void begin(SideTask.Work<Boolean, ReflectiveOperationException> work) {
        if (Runtime.getRuntime().availableProcessors() >= FEWEST_CORES) {
            tasks.add(SideTask.start(work));
        }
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
