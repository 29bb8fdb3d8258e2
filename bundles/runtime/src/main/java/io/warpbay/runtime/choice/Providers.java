package io.warpbay.runtime.choice;

import static java.util.Objects.requireNonNull;

import io.warpbay.CudaVersion;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the providers side by side. One that fails or blocks is passed over with a note, and harms no other. */
public final class Providers {
    private static final Logger LOG = LoggerFactory.getLogger(Providers.class);
    private static final int DEFAULT_TIMEOUT_SECONDS = 10;

    private final List<InstalledProvider> all;
    private final List<Path> caches;
    private final Optional<Path> mirror;
    private final ChoiceWaits waits;
    private final Map<InstalledProvider, String> passedOver = new ConcurrentHashMap<>();

    public Providers(List<InstalledProvider> all, List<Path> caches, ChoiceWaits waits) {
        this(all, caches, Optional.empty(), waits);
    }

    /** Takes the folder of a mirror, which the providers fill in place of a cache. */
    public Providers(List<InstalledProvider> all, Path mirror, ChoiceWaits waits) {
        this(all, List.of(), Optional.of(mirror), waits);
    }

    private Providers(List<InstalledProvider> all, List<Path> caches, Optional<Path> mirror, ChoiceWaits waits) {
        this.mirror = mirror;
        this.all = all;
        this.caches = caches;
        this.waits = waits;
    }

    /**
     * Returns the toolkits of the providers that some settings allow, described for a ranking. They come by their
     * providers' {@code service.ranking}, then by their names, and then in each provider's own order.
     */
    public List<DescribedOffer> toolkits(Settings settings, Ranking ranking) {
        return ask(
                settings,
                provider -> provider.service.offers(request(ranking.machine(), settings)).stream()
                        .map(offer -> DescribedOffer.describe(provider, offer, ranking))
                        .toList());
    }

    public List<DriverOffer> drivers(Settings settings, Machine machine) {
        return ask(
                settings,
                provider -> provider.service.drivers(request(machine, settings)).stream()
                        .<DriverOffer>map(offer -> new Compat(offer.version(), offer))
                        .toList());
    }

    public ToolkitRequest request(Machine machine, Settings settings) {
        return new Request(machine, settings, caches, mirror);
    }

    public boolean isPassedOver(InstalledProvider provider) {
        return passedOver.containsKey(provider);
    }

    /** Returns a sentence for each provider that was passed over. */
    public List<String> notes() {
        return passedOver.values().stream().sorted().toList();
    }

    private <T> List<T> ask(Settings settings, Function<InstalledProvider, List<T>> question) {
        int seconds = settings.get(Key.TOOLKIT_TIMEOUT).orElse(DEFAULT_TIMEOUT_SECONDS);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        Map<InstalledProvider, InstalledProvider.Question<List<T>>> asked = new LinkedHashMap<>();
        for (InstalledProvider provider : all) {
            asked.put(
                    provider,
                    provider.ask(waits, each -> isAllowed(each, settings) ? question.apply(each) : List.of()));
        }
        Map<InstalledProvider, List<T>> answers = new LinkedHashMap<>();
        asked.forEach((provider, pending) -> {
            try {
                answers.put(provider, pending.await(deadline));
            } catch (ExecutionException e) {
                LOG.debug("The provider {} failed", provider.name(), e.getCause());
                passOver(provider, "it failed with " + e.getCause());
            } catch (TimeoutException e) {
                passOver(provider, "it has not answered within " + seconds + " s (" + Key.TOOLKIT_TIMEOUT.name() + ")");
            }
        });
        return answers.keySet().stream()
                .sorted(Comparator.comparing((InstalledProvider each) -> each.ranking)
                        .reversed()
                        .thenComparing(InstalledProvider::name)
                        .thenComparing(each -> each.service.getClass().getName()))
                .flatMap(provider -> requireNonNull(answers.get(provider)).stream())
                .toList();
    }

    private void passOver(InstalledProvider provider, String reason) {
        passedOver.put(provider, "The toolkit provider '" + provider.name() + "' was passed over: " + reason + ".");
    }

    private static boolean isAllowed(InstalledProvider provider, Settings settings) {
        return !settings.toolkitSource().equals(provider.service.downloads() ? "local" : "download");
    }

    private record Request(Machine machine, Settings settings, List<Path> caches, Optional<Path> mirror)
            implements ToolkitRequest {
        @Override
        public Optional<String> setting(String key) {
            return settings.text(key);
        }
    }

    /** Has its version read already, so that comparing calls no provider. */
    private record Compat(Optional<CudaVersion> version, DriverOffer offer) implements DriverOffer {
        @Override
        public Path fetch() throws IOException {
            return offer.fetch();
        }
    }
}
