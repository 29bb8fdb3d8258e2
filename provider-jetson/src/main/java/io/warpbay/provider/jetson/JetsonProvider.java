package io.warpbay.provider.jetson;

import io.warpbay.internal.artifact.Redistributables;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Offers what is built for a Jetson's JetPack, and nothing on other machines. */
@Component
public final class JetsonProvider implements ToolkitProvider {
    private final Redistributables builds;

    /** Called by Declarative Services. */
    @Activate
    public JetsonProvider(@Reference Redistributables builds) {
        this.builds = builds;
    }

    @Override
    public String name() {
        return "jetson";
    }

    @Override
    public boolean downloads() {
        return true;
    }

    @Override
    public List<ToolkitOffer> offers(ToolkitRequest request) {
        return JetPack.of(request.machine())
                .map(pack -> builds.toolkits(request, pack.builds(), pack.toolkits()))
                .orElse(List.of());
    }

    @Override
    public List<DriverOffer> drivers(ToolkitRequest request) {
        return JetPack.of(request.machine())
                .flatMap(pack -> pack.compat().map(release -> builds.driver(request, pack.builds(), release)))
                .stream()
                .toList();
    }
}
