package io.warpbay.runtime;

import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.toolkit.ToolkitListener;
import io.warpbay.toolkit.ToolkitProvider;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The providers, library bundles and listeners that are installed. */
@Component(
        service = Installed.class,
        reference =
                @Reference(
                        name = "providers",
                        service = ToolkitProvider.class,
                        bind = "addProvider",
                        unbind = "removeProvider",
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
public final class Installed {
    private static final Logger LOG = LoggerFactory.getLogger(Installed.class);

    private final List<ToolkitProvider> providers = new CopyOnWriteArrayList<>();
    private volatile Runnable onChange = () -> {};

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<LibraryState> libraries = new CopyOnWriteArrayList<>();

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<ToolkitListener> listeners = new CopyOnWriteArrayList<>();

    void addProvider(ToolkitProvider provider) {
        providers.add(provider);
        onChange.run();
    }

    void removeProvider(ToolkitProvider provider) {
        providers.remove(provider);
        onChange.run();
    }

    void onProviderChange(Runnable action) {
        onChange = action;
    }

    List<ToolkitProvider> providers() {
        return List.copyOf(providers);
    }

    List<LibraryState> libraries() {
        return List.copyOf(libraries);
    }

    void announce(ToolkitListener.Change change) {
        for (ToolkitListener listener : listeners) {
            try {
                listener.toolkitChanged(change);
            } catch (RuntimeException | LinkageError e) {
                LOG.warn("A listener failed", e);
            }
        }
    }
}
