package io.warpbay.provider.artifact;

import io.warpbay.internal.host.Daemons;
import io.warpbay.provider.artifact.source.Sources;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Brings components from the sources into the store or a mirror, side by side. */
record Installer(Store store, Sources sources) {
    void install(List<Redistributable> components) throws IOException {
        List<FutureTask<Boolean>> tasks = new ArrayList<>();
        try {
            for (Redistributable component : components) {
                if (sources.mirror().isPresent() || !store.hold(component)) {
                    FutureTask<Boolean> task = new FutureTask<>(() -> {
                        sources.deliver(component, store);
                        return true;
                    });
                    tasks.add(task);
                    Daemons.newThread("warpbay-download-" + component.name(), task)
                            .start();
                }
            }
            for (FutureTask<Boolean> task : tasks) {
                task.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException("A download failed: " + e.getCause() + ".", e.getCause());
        } catch (FileSystemException e) {
            throw store.explain(e);
        } catch (InterruptedException e) {
            throw Daemons.interrupted();
        } finally {
            tasks.forEach(task -> task.cancel(true));
        }
    }
}
