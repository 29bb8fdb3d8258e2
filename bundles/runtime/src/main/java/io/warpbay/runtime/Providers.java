package io.warpbay.runtime;

import io.warpbay.internal.runtime.Settings;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The providers that the settings allow. One that fails harms no other. */
record Providers(List<ToolkitProvider> all, Settings settings, List<Path> caches) {
    private static final Logger LOG = LoggerFactory.getLogger(Providers.class);

    List<Offered> toolkits(Machine machine) {
        return ask(allowed(), provider -> toolkitsOf(provider, machine));
    }

    /** Throws if that provider fails. */
    List<Offered> toolkitsOf(ToolkitProvider provider, Machine machine) {
        return provider.offers(request(machine)).stream()
                .map(offer -> new Offered(provider.name(), provider.downloads(), offer))
                .toList();
    }

    List<DriverOffer> drivers(Machine machine) {
        return ask(allowed(), provider -> provider.drivers(request(machine)));
    }

    /** Returns those that can serve a machine of which nothing is known to be installed. */
    Providers downloading() {
        return new Providers(all.stream().filter(ToolkitProvider::downloads).toList(), settings, caches);
    }

    ToolkitRequest request(Machine machine) {
        return new Request(machine, settings, caches);
    }

    Stream<ToolkitProvider> allowed() {
        String source = settings.toolkitSource();
        return all.stream().filter(provider -> !source.equals(provider.downloads() ? "local" : "download"));
    }

    private static <T> List<T> ask(Stream<ToolkitProvider> providers, Function<ToolkitProvider, List<T>> question) {
        List<T> answers = new ArrayList<>();
        providers.forEach(provider -> {
            try {
                answers.addAll(question.apply(provider));
            } catch (RuntimeException e) {
                LOG.warn("The toolkit provider '{}' failed, and is left out", provider.name(), e);
            }
        });
        return answers;
    }

    private record Request(Machine machine, Settings settings, List<Path> caches) implements ToolkitRequest {
        @Override
        public Optional<String> setting(String key) {
            return settings.text(key);
        }
    }
}
