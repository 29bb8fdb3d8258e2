package io.warpbay.provider.artifact;

import static java.util.stream.Collectors.joining;

import io.warpbay.CudaVersion;
import io.warpbay.internal.artifact.MavenRepositories;
import io.warpbay.internal.artifact.Redistributables;
import io.warpbay.internal.nvidia.Drivers;
import io.warpbay.provider.artifact.source.Outages;
import io.warpbay.provider.artifact.source.Sources;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.StoredToolkit;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.osgi.service.component.ComponentContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Offers the toolkits of the catalogue, downloaded or not. A Jetson's come through {@code provider-jetson}. */
@Component(
        reference =
                @Reference(
                        name = "maven",
                        service = MavenRepositories.class,
                        cardinality = ReferenceCardinality.OPTIONAL,
                        policy = ReferencePolicy.DYNAMIC))
public final class ArtifactProvider implements ToolkitProvider, Redistributables {
    private final Supplier<Optional<MavenRepositories>> maven;
    private final Outages outages = new Outages();

    /** Called by Declarative Services. Maven is looked up only when it is needed, since its bundle is slow to open. */
    @Activate
    public ArtifactProvider(ComponentContext context) {
        this(() -> Optional.ofNullable(context.locateService("maven")));
    }

    ArtifactProvider(Supplier<Optional<MavenRepositories>> maven) {
        this.maven = maven;
    }

    @Override
    public String name() {
        return "artifact";
    }

    @Override
    public boolean downloads() {
        return true;
    }

    @Override
    public List<ToolkitOffer> offers(ToolkitRequest request) {
        return platformOf(request.machine())
                .map(platform -> toolkits(request, platform, release -> true))
                .orElse(List.of());
    }

    /** Elsewhere than on a Jetson a driver is worth its download only for a pinned toolkit that cannot run without. */
    @Override
    public List<DriverOffer> drivers(ToolkitRequest request) {
        Machine machine = request.machine();
        boolean needed = !machine.isWindows()
                && pinned(request)
                        .filter(pin -> pin.major() == Catalogue.newest().major())
                        .isPresent()
                && machine.driver()
                        .filter(driver -> driver.major() < Catalogue.newest().major())
                        .isPresent();
        return platformOf(machine)
                .filter(platform -> needed)
                .map(platform -> driver(request, platform, Catalogue.newest()))
                .stream()
                .toList();
    }

    @Override
    public List<StoredToolkit> stored(ToolkitRequest request) throws IOException {
        return new Store(request.caches())
                .list((folder, platform, release) ->
                        installer(request).install(List.of(Catalogue.inFolder(folder, release, platform))));
    }

    @Override
    public List<ToolkitOffer> toolkits(ToolkitRequest request, String platform, Predicate<CudaVersion> built) {
        Installer installer = installer(request);
        List<CudaVersion> releases = Stream.concat(
                        Catalogue.releases().stream(),
                        Stream.concat(pinned(request).stream(), installer.store().releases(platform).stream())
                                .filter(Catalogue::isBeyond))
                .filter(built)
                .distinct()
                .sorted()
                .toList();
        List<ToolkitOffer> offers = new ArrayList<>();
        releases.forEach(
                release -> offers.add(new ArtifactToolkit(release, platform, request.machine(), installer, List.of())));
        pinned(request)
                .filter(pin -> !releases.contains(pin))
                .ifPresent(pin -> offers.add(new ArtifactToolkit(
                        pin,
                        platform,
                        request.machine(),
                        installer,
                        List.of("There is no such release to download for this machine; there are "
                                + releases.stream().map(CudaVersion::toString).collect(joining(", ")) + "."))));
        return offers;
    }

    @Override
    public DriverOffer driver(ToolkitRequest request, String platform, CudaVersion release) {
        return new CompatDriver(Catalogue.own("cuda_compat", release, platform), installer(request));
    }

    private Installer installer(ToolkitRequest request) {
        return new Installer(new Store(request.caches()), new Sources(request, maven, outages));
    }

    private static Optional<CudaVersion> pinned(ToolkitRequest request) {
        return request.setting("warpbay.toolkit.version").map(CudaVersion::parse);
    }

    private static Optional<String> platformOf(Machine machine) {
        return Optional.of(machine.platform())
                .filter(name -> machine.l4t().isEmpty() && name.matches("(linux|windows)-x86_64|linux-aarch64"))
                .map(name -> name.replace("aarch64", "sbsa"));
    }

    private record CompatDriver(Redistributable component, Installer installer) implements DriverOffer {
        @Override
        public Optional<CudaVersion> version() {
            return Optional.of(component.release());
        }

        @Override
        public Path fetch() throws IOException {
            installer.install(List.of(component));
            Optional<Path> mirror = installer.sources().mirror();
            return mirror.isPresent()
                    ? mirror.get()
                    : installer.store().files(component).stream()
                            .filter(file -> file.endsWith(Drivers.SONAME))
                            .findFirst()
                            .map(Path::getParent)
                            .orElseThrow(() -> new IOException("its archive holds no " + Drivers.SONAME));
        }
    }
}
