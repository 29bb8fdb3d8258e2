package io.warpbay.provider.local;

import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.nvidia.Drivers;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the toolkit that {@code warpbay.toolkit.path} names or, without that setting, every one that it finds. */
@Component
public final class LocalProvider implements ToolkitProvider {
    private static final Logger LOG = LoggerFactory.getLogger(LocalProvider.class);

    private final FileSystem files;
    private final Map<String, String> environment;
    private final CudaMajors majors = new CudaMajors();

    /** Called by Declarative Services. */
    public LocalProvider() {
        this(FileSystems.getDefault(), System.getenv());
    }

    LocalProvider(FileSystem files, Map<String, String> environment) {
        this.files = files;
        this.environment = environment;
    }

    @Override
    public String name() {
        return "local";
    }

    @Override
    public List<ToolkitOffer> offers(ToolkitRequest request) {
        String platform = request.machine().platform();
        List<Path> separate = new Places(files, environment, request.machine().isWindows()).separateLibraries();
        Map<Path, ToolkitOffer> offers = new LinkedHashMap<>();
        for (Path place : places(request)) {
            List<Installation> found = Installation.under(place, platform);
            LOG.debug("Looked in {}: {}", place, found.isEmpty() ? "no toolkit" : found);
            for (Installation installation : found) {
                LocalToolkit toolkit = new LocalToolkit(
                        installation,
                        platform,
                        Stream.concat(installation.neighbouringWheels().stream(), separate.stream())
                                .toList(),
                        majors);
                offers.putIfAbsent(toolkit.identity(), toolkit);
            }
        }
        return offers.isEmpty()
                ? named(request).<ToolkitOffer>map(Missing::new).stream().toList()
                : List.copyOf(offers.values());
    }

    @Override
    public List<DriverOffer> drivers(ToolkitRequest request) {
        return places(request).stream()
                .flatMap(place -> Stream.concat(
                        Stream.of(place),
                        Stream.of("compat", "compat/lib*", "compat-orin", "cuda-compat")
                                .flatMap(pattern -> Folders.matching(place, pattern).stream())))
                .map(folder -> folder.resolve(Drivers.SONAME))
                .filter(file -> Files.isRegularFile(file) && Drivers.isCompat(file))
                .map(CacheFiles::real)
                .distinct()
                .<DriverOffer>map(file ->
                        new Compat(Drivers.releaseIn(file.getFileName().toString()), requireNonNull(file.getParent())))
                .toList();
    }

    private Optional<Path> named(ToolkitRequest request) {
        return request.setting("warpbay.toolkit.path").map(files::getPath);
    }

    private List<Path> places(ToolkitRequest request) {
        return named(request)
                .map(List::of)
                .orElseGet(
                        () -> new Places(files, environment, request.machine().isWindows()).toolkits());
    }

    private record Compat(Optional<CudaVersion> version, Path fetch) implements DriverOffer {}

    /** A named folder without a toolkit, offered so that the report can say so. */
    private record Missing(Path root) implements ToolkitOffer {
        @Override
        public Optional<CudaVersion> version() {
            return Optional.empty();
        }

        @Override
        public Optional<String> lacks(String library) {
            return problems().stream().findFirst();
        }

        @Override
        public List<Path> files(String library) throws IOException {
            throw new NoSuchFileException(root.toString());
        }

        @Override
        public boolean isIn(Path folder) {
            return folder.equals(root);
        }

        @Override
        public List<String> problems() {
            return List.of(Files.isDirectory(root) ? "It holds no CUDA libraries." : "It is no folder.");
        }
    }
}
