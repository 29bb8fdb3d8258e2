package io.warpbay.runtime;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.Platform;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one choice of toolkit: probes the machine, ranks the offers, and binds the best that works. */
final class Selector {
    private static final Logger LOG = LoggerFactory.getLogger(Selector.class);

    private final Settings settings;
    private final DriverStatus driver;
    private @Nullable NativeLoader loader;

    Selector(Settings settings) {
        this.settings = settings;
        this.driver = probe();
    }

    /** Binds the toolkits in the order of their rank, until one passes its check. */
    Selection select(List<ToolkitProvider> providers, Set<String> wantedLibraries) {
        Ranking ranking = new Ranking(
                driver.driver().map(Report.Driver::version),
                driver.gpus().stream().map(Gpu::capability).toList(),
                settings.get(Key.TOOLKIT_VERSION),
                wantedLibraries);
        List<Ranking.Offered> offers = offers(providers);
        List<Report.Candidate> failed = new ArrayList<>();
        while (true) {
            List<Ranking.Verdict> verdicts = ranking.rank(offers);
            List<Report.Candidate> candidates = Stream.concat(
                            verdicts.stream().map(Ranking.Verdict::toCandidate), failed.stream())
                    .toList();
            if (verdicts.isEmpty() || !verdicts.get(0).usable()) {
                boolean onCpu = settings.device().equals("cpu")
                        || (settings.device().equals("auto") && driver.gpus().isEmpty() && !driver.broken());
                return new Selection(
                        settings,
                        driver,
                        candidates,
                        Optional.empty(),
                        onCpu ? Optional.of("cpu") : Optional.empty(),
                        driver.problem().or(() -> Optional.of(noToolkit(candidates))));
            }
            Ranking.Offered best = verdicts.get(0).offered();
            try {
                BoundToolkit toolkit = requireNonNull(loader).bind(best.offer());
                toolkit.require(ToolkitOffer.CUDART, List.of("cudaRuntimeGetVersion"));
                LOG.info("Using {}", toolkit);
                return onGpu(new ActiveToolkit(toolkit, targeted(toolkit), settings), candidates);
            } catch (RuntimeException | LinkageError e) {
                LOG.warn("The toolkit in {} failed its check. {}", best.offer().root(), e.getMessage());
                LOG.debug("The check's failure", e);
                offers.remove(best);
                failed.add(new Ranking.Verdict(best, false, List.of(String.valueOf(e.getMessage()))).toCandidate());
            }
        }
    }

    private Selection onGpu(ActiveToolkit active, List<Report.Candidate> candidates) {
        List<String> ids = active.gpus().stream().map(Gpu::id).toList();
        String wanted = settings.device().startsWith("cuda:") ? settings.device() : ids.get(0);
        Optional<String> problem = ids.contains(wanted)
                ? Optional.empty()
                : Optional.of("The setting warpbay.device asks for " + wanted + ", but the usable GPUs are "
                        + String.join(", ", ids) + ".");
        return new Selection(
                settings,
                driver,
                candidates,
                Optional.of(active),
                Optional.of(wanted).filter(ids::contains),
                problem);
    }

    private DriverStatus probe() {
        if (settings.device().equals("cpu")) {
            return DriverStatus.absent("The setting warpbay.device is cpu, so no driver was loaded.");
        }
        if (!NativeLoader.isSupported()) {
            return DriverStatus.absent("Warpbay has no CUDA bindings for " + Platform.currentName() + ".");
        }
        try {
            loader = NativeLoader.open(settings.cache("native"));
            return loader.probeDriver(settings.get(Key.DRIVER_PATH));
        } catch (WarpbayException e) {
            return DriverStatus.unusable(String.valueOf(e.getMessage()));
        }
    }

    private List<Ranking.Offered> offers(List<ToolkitProvider> providers) {
        ToolkitRequest request = new ToolkitRequest() {
            @Override
            public String platform() {
                return Platform.currentName();
            }

            @Override
            public Optional<String> setting(String key) {
                return settings.text(key);
            }
        };
        List<Ranking.Offered> offers = new ArrayList<>();
        for (ToolkitProvider provider : providers) {
            try {
                provider.offers(request).forEach(offer -> offers.add(new Ranking.Offered(provider.name(), offer)));
            } catch (RuntimeException e) {
                LOG.warn("The toolkit provider '{}' failed, and is left out", provider.name(), e);
            }
        }
        return offers;
    }

    private List<Gpu> targeted(BoundToolkit toolkit) {
        List<Gpu> targeted = new ArrayList<>();
        for (Gpu gpu : driver.gpus()) {
            if (Compatibility.mayTarget(toolkit.version(), gpu.capability())) {
                targeted.add(gpu);
            } else {
                LOG.warn(
                        "{} ({}) is left out: {} cannot target capability {}",
                        gpu.id(),
                        gpu.name(),
                        toolkit,
                        gpu.capability());
            }
        }
        return targeted;
    }

    private String noToolkit(List<Report.Candidate> candidates) {
        StringBuilder text = new StringBuilder(
                "No CUDA toolkit can serve the " + driver.gpus().get(0).name() + ".");
        for (Report.Candidate candidate : candidates) {
            text.append(" ").append(candidate.root()).append(": ").append(String.join(" ", candidate.reasons()));
        }
        return text + " Install a toolkit with NVRTC, or name one in the setting warpbay.toolkit.path.";
    }
}
