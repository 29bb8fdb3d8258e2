package io.warpbay.provider.artifact.source;

import io.warpbay.internal.artifact.MavenRepositories;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Daemons;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sources that the settings name, tried in turn. */
public record Sources(ToolkitRequest request, Supplier<Optional<MavenRepositories>> maven, Outages outages) {
    private static final Logger LOG = LoggerFactory.getLogger(Sources.class);
    private static final URI NVIDIA = URI.create("https://developer.download.nvidia.com/compute/");
    private static final int FIRST_REDISTRIBUTED = 11;
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;

    /**
     * Installs a component, or throws what each source said as whole sentences.
     *
     * @throws FileNotFoundException if a source answers, and none that does has it
     */
    public void deliver(Redistributable component, Store store) throws IOException {
        String damage = store.damage(component)
                .map(flaw -> " The copy in the cache is damaged: " + flaw)
                .orElse("");
        if (component.release().major() < FIRST_REDISTRIBUTED) {
            throw new FileNotFoundException("NVIDIA has no archives of CUDA " + component.release()
                    + ". Install it with NVIDIA's installer, or with JetPack.");
        }
        if (request.setting("warpbay.offline").equals(Optional.of("true"))) {
            throw new IOException("The setting warpbay.offline forbids downloading " + component + "." + damage
                    + " Fill the cache with `warpbay prefetch`.");
        }
        List<String> reasons = new ArrayList<>();
        List<IOException> answers = new ArrayList<>();
        for (String name : request.setting("warpbay.download.sources")
                .orElse("nvidia maven")
                .split(" ", -1)) {
            try {
                outages.check(name);
                source(name).deliver(component, store);
                reasons.forEach(reason -> LOG.info("Passed over a source of {}. {}", component, reason));
                return;
            } catch (Outages.Unreachable e) {
                outages.note(name, CacheFiles.reason(e));
                reasons.add("From " + name + ": it cannot be reached (" + CacheFiles.reason(e) + ").");
            } catch (IOException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw Daemons.interrupted();
                }
                answers.add(e);
                reasons.add("From " + name + ": " + CacheFiles.reason(e) + ".");
            }
        }
        // A server's words must not start a line of their own.
        String message = ("The download of " + component + " failed. " + String.join(" ", reasons) + damage
                        + " The setting warpbay.download.sources can name a mirror.")
                .replaceAll("\\p{Cntrl}+", " ");
        throw !answers.isEmpty() && answers.stream().allMatch(FileNotFoundException.class::isInstance)
                ? new FileNotFoundException(message)
                : new IOException(message);
    }

    private Source source(String name) throws IOException {
        Duration timeout = Duration.ofSeconds(request.setting("warpbay.download.timeout.seconds")
                .map(Integer::valueOf)
                .orElse(DEFAULT_TIMEOUT_SECONDS));
        if (name.equals("maven")) {
            return new MavenSource(
                    maven.get()
                            .orElseThrow(() -> new FileNotFoundException("the bundle warpbay-maven is not installed")),
                    timeout);
        }
        return new RedistSource(
                name.equals("nvidia") ? NVIDIA : URI.create(name), new Http(timeout, new Proxies(System.getenv())));
    }
}
