package io.warpbay.provider.local;

import io.warpbay.CudaVersion;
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
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the toolkit that {@code warpbay.toolkit.path} names or, without that setting, every one that it finds. */
@Component
public final class LocalProvider implements ToolkitProvider {
    private static final Logger LOG = LoggerFactory.getLogger(LocalProvider.class);

    private final FileSystem files;
    private final Map<String, String> environment;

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
        Optional<Path> named = request.setting("warpbay.toolkit.path").map(files::getPath);
        List<Path> places = named.map(List::of).orElseGet(() -> new Places(files, environment).all());
        Map<Path, ToolkitOffer> offers = new LinkedHashMap<>();
        for (Path place : places) {
            List<Installation> found = Installation.under(place, request.platform());
            LOG.debug("Looked in {}: {}", place, found.isEmpty() ? "no toolkit" : found);
            for (Installation installation : found) {
                LocalToolkit toolkit = new LocalToolkit(installation);
                offers.putIfAbsent(toolkit.identity(), toolkit);
            }
        }
        if (named.isPresent() && offers.isEmpty()) {
            return List.of(new Missing(named.get()));
        }
        return List.copyOf(offers.values());
    }

    /** A named folder without a toolkit, offered so that the report can say so. */
    private record Missing(Path root) implements ToolkitOffer {
        @Override
        public Optional<CudaVersion> version() {
            return Optional.empty();
        }

        @Override
        public Set<String> libraries() {
            return Set.of();
        }

        @Override
        public List<Path> files(String library) throws IOException {
            throw new NoSuchFileException(root.toString());
        }

        @Override
        public List<String> problems() {
            return List.of("The setting warpbay.toolkit.path names it, but it "
                    + (Files.isDirectory(root) ? "holds no CUDA libraries." : "is no folder."));
        }
    }
}
