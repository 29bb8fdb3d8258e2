package io.warpbay.runtime;

import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.toolkit.ToolkitProvider;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The providers and the library bundles that are installed. */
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
    private final List<ToolkitProvider> providers = new CopyOnWriteArrayList<>();
    private volatile Runnable listener = () -> {};

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<LibraryState> libraries = new CopyOnWriteArrayList<>();

    void addProvider(ToolkitProvider provider) {
        providers.add(provider);
        listener.run();
    }

    void removeProvider(ToolkitProvider provider) {
        providers.remove(provider);
    }

    void onNewProvider(Runnable action) {
        listener = action;
    }

    List<ToolkitProvider> providers() {
        return List.copyOf(providers);
    }

    List<LibraryState> libraries() {
        return List.copyOf(libraries);
    }
}
