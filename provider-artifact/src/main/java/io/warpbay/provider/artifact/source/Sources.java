package io.warpbay.provider.artifact.source;

import static java.util.stream.Collectors.joining;

import io.warpbay.internal.artifact.MavenRepositories;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.User;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import io.warpbay.provider.artifact.transport.Http;
import io.warpbay.provider.artifact.transport.Login;
import io.warpbay.provider.artifact.transport.Proxies;
import io.warpbay.provider.artifact.transport.Transport;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sources that the settings name, tried in turn. */
public final class Sources {
    private static final Logger LOG = LoggerFactory.getLogger(Sources.class);
    private static final String NVIDIA = "https://developer.download.nvidia.com/compute/";
    private static final String MAVEN = "maven";
    private static final Pattern WITH_SERVER = Pattern.compile("([\\w.-]+)::(.*)");
    private static final int FIRST_REDISTRIBUTED = 11;
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;

    private final ToolkitRequest request;
    private final Supplier<Optional<MavenRepositories>> maven;
    private final Outages outages;
    private final Manifests manifests = new Manifests();

    /** Takes the request whose settings name them. */
    public Sources(ToolkitRequest request, Supplier<Optional<MavenRepositories>> maven, Outages outages) {
        this.request = request;
        this.maven = maven;
        this.outages = outages;
    }

    /** Returns the mirror that is being written, if components go there and not into a store. */
    public Optional<Path> mirror() {
        return request.mirror();
    }

    /**
     * Installs a component, or throws what each source said as whole sentences.
     *
     * @throws FileNotFoundException if a source answers, and none that does has it; its cause tells if another is down
     * @throws ConnectException if none answers
     */
    public void deliver(Redistributable component, Store store) throws IOException {
        String damage = store.damage(component)
                .map(flaw -> "The copy in the cache is damaged: " + flaw + " ")
                .orElse("");
        if (component.release().major() < FIRST_REDISTRIBUTED) {
            throw new FileNotFoundException("NVIDIA has no archives of CUDA " + component.release()
                    + ". Install it with NVIDIA's installer, or with JetPack.");
        }
        if (request.setting("warpbay.offline").equals(Optional.of("true"))) {
            throw new IOException(damage + "The setting warpbay.offline forbids downloading " + component
                    + ". Fill the cache with `warpbay prefetch`.");
        }
        List<IOException> failures = new ArrayList<>();
        for (String source : request.setting("warpbay.download.sources")
                .orElse("nvidia maven")
                .split(" ", -1)) {
            try {
                deliver(source, component, store);
                failures.forEach(
                        failure -> LOG.info("Passed over a source of {}. {}", component, failure.getMessage()));
                return;
            } catch (FileSystemException e) {
                throw mirror().isPresent()
                        ? new IOException(
                                "The mirror " + mirror().get() + " cannot be written: " + CacheFiles.reason(e)
                                        + ". Name another folder, or make room.",
                                e)
                        : store.explain(e);
            } catch (IOException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw Daemons.interrupted();
                }
                failures.add(e);
            }
        }
        throw summary(damage + "The download of " + component + " failed. ", failures);
    }

    /** Throws a sentence that names the source and the way to it, but none of its secrets. */
    private void deliver(String text, Redistributable component, Store store) throws IOException {
        String name = text.replaceFirst("(?<=://)[^/]*@", "");
        outages.check(name);
        Source source = null;
        try {
            source = open(text);
            if (mirror().isPresent()) {
                source.copy(component, new MirrorFolder(mirror().get()));
            } else {
                source.deliver(component, store);
            }
        } catch (FileSystemException | Source.Unfit notOfTheSource) {
            throw notOfTheSource;
        } catch (IOException e) {
            // A server's words must not start a line of their own.
            String sentence = ("From " + name + (source == null ? "" : source.route()) + ": " + CacheFiles.reason(e)
                            + ".")
                    .replaceAll("\\p{Cntrl}+", " ");
            if (e instanceof Transport.Outage && !Thread.currentThread().isInterrupted()) {
                outages.note(name, sentence);
                outages.check(name);
            }
            throw e instanceof FileNotFoundException
                    ? new FileNotFoundException(sentence)
                    : new IOException(sentence, e);
        } finally {
            if (source != null) {
                source.close();
            }
        }
    }

    private IOException summary(String start, List<IOException> failures) {
        String message = start + failures.stream().map(IOException::getMessage).collect(joining(" "))
                + " The setting warpbay.download.sources can name a mirror.";
        long down = failures.stream().filter(Transport.Outage.class::isInstance).count();
        long lacking = failures.stream()
                .filter(FileNotFoundException.class::isInstance)
                .count();
        long absent = failures.stream().filter(Source.Unfit.class::isInstance).count();
        if (down > 0 && down + absent == failures.size()) {
            outages.forgetSoon();
            return new ConnectException(message);
        }
        IOException summary = down + lacking + absent == failures.size()
                ? new FileNotFoundException(message)
                : new IOException(message);
        if (down > 0) {
            summary.initCause(new ConnectException("A source is down"));
        }
        return summary;
    }

    private Source open(String text) throws IOException {
        Duration timeout = Duration.ofSeconds(request.setting("warpbay.download.timeout.seconds")
                .map(Integer::valueOf)
                .orElse(DEFAULT_TIMEOUT_SECONDS));
        if (text.equals(MAVEN)) {
            return new MavenSource(requireMaven(), timeout);
        }
        Matcher withServer = WITH_SERVER.matcher(text);
        Login mirror = withServer.matches()
                ? new Login(
                        Login.in(withServer.group(2)).address(),
                        Optional.of(requireMaven().login(withServer.group(1))))
                : Login.in(text.equals("nvidia") ? NVIDIA : text);
        if (mirror.address().getScheme().equalsIgnoreCase("file")) {
            return new RedistSource(mirror.address(), new Transport.Folder(), manifests);
        }
        // Maven's bundle is slow to open.
        boolean hasSettings = Files.exists(User.home().resolve(".m2/settings.xml"));
        Proxies proxies = new Proxies(System.getenv(), hasSettings ? maven.get() : Optional.empty());
        return new RedistSource(mirror.address(), new Http(mirror, proxies, timeout), manifests);
    }

    private MavenRepositories requireMaven() throws Source.Unfit {
        return maven.get()
                .orElseThrow(() -> new Source.Unfit("From maven: the bundle warpbay-maven is not installed."));
    }
}
