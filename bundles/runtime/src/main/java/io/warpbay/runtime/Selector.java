package io.warpbay.runtime;

import io.warpbay.internal.host.Errand;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.DriverStatus;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One choice of toolkit for this machine. With a {@code swap}, a toolkit passes its check only by taking over from the
 * one in use.
 */
record Selector(Settings settings, DriverChoice driver, Fetches fetches, Optional<Swap> swap) {
    private static final Logger LOG = LoggerFactory.getLogger(Selector.class);

    static Ranking ranking(Machine machine, Settings settings, List<LibraryState> libraries, boolean offline) {
        Set<String> wanted = libraries.stream()
                .map(LibraryState::name)
                .filter(name -> settings.isWanted(name)
                        && Library.named(name)
                                .filter(library -> !library.isSeparate())
                                .isPresent())
                .collect(Collectors.toSet());
        return new Ranking(
                machine, settings.get(Key.TOOLKIT_VERSION), settings.get(Key.COMPILER_VERSION), wanted, offline);
    }

    /** Binds the toolkits in the order of their rank, until one passes its check. Without a GPU it only ranks them. */
    Outcome select(Providers providers, List<LibraryState> libraries) {
        Ranking ranking = ranking(driver.machine(), settings, libraries, settings.isOffline());
        List<Offered> offers = providers.toolkits(driver.machine());
        DriverStatus status = driver.status();
        if (status.gpus().isEmpty()) {
            boolean onCpu =
                    settings.device().equals("cpu") || (settings.device().equals("auto") && !status.broken());
            return outcome(
                    new Contest<>(Optional.empty(), ranking.rank(offers), List.of()),
                    Optional.of("cpu").filter(id -> onCpu),
                    status.problem());
        }
        Contest<ActiveToolkit> contest = Contest.hold(ranking, offers, offer -> {
            List<Errand> searches = libraries.stream()
                    .map(library -> Errand.start(() -> library.examine(offer.offer(), driver.machine(), settings)))
                    .toList();
            try {
                return activate(offer, ranking, offers);
            } finally {
                searches.forEach(Errand::close);
            }
        });
        if (contest.winner().isEmpty()) {
            String reasons = contest.whyNone(ranking.pinned());
            return outcome(
                    contest,
                    Optional.empty(),
                    Optional.of(
                            swap.filter(Swap::supplied).isPresent() && !reasons.isEmpty()
                                    ? reasons.strip()
                                    : "No CUDA toolkit can serve the "
                                            + status.gpus().get(0).name() + "."
                                            + (offers.isEmpty()
                                                    ? " No provider offers one; start a provider's bundle, or install a toolkit with NVRTC."
                                                    : reasons + wayOut())));
        }
        List<String> ids = contest.winner().get().gpus().stream().map(Gpu::id).toList();
        String wanted = settings.device().startsWith("cuda:") ? settings.device() : ids.get(0);
        return ids.contains(wanted)
                ? outcome(contest, Optional.of(wanted), Optional.empty())
                : outcome(
                        contest,
                        Optional.empty(),
                        Optional.of("The setting warpbay.device asks for " + wanted + ", but the usable GPUs are "
                                + String.join(", ", ids) + "."));
    }

    private ActiveToolkit activate(Offered offered, Ranking ranking, List<Offered> offers) throws IOException {
        ToolkitOffer offer = offered.offer();
        if (swap.isPresent() && swap.get().isInUse(offer, settings)) {
            return swap.get().slot().current();
        }
        List<String> hindrances = ranking.hindrances(offer);
        if (!hindrances.isEmpty()) {
            throw new IOException(String.join(" ", hindrances));
        }
        List<Gpu> served = driver.status().gpus().stream()
                .filter(gpu -> ranking.serves(offer, gpu.capability()))
                .toList();
        if (swap.isPresent()) {
            swap.get().check(offer, served, settings);
        }
        BoundToolkit toolkit = driver.loader()
                .orElseThrow()
                .bind(WithCompiler.fetch(offer, ranking, offers, fetches), driver.machine());
        toolkit.require(ToolkitOffer.CUDART, List.of("cudaRuntimeGetVersion"));
        // GPUs come only with a restart of the devices.
        ActiveToolkit active = new ActiveToolkit(
                toolkit,
                offered.provider(),
                swap.map(each -> each.slot().current().gpus()).orElse(served),
                driver.machine(),
                settings);
        swap.ifPresent(each -> each.slot().swapTo(active));
        LOG.info("Using {}", toolkit);
        return active;
    }

    private Outcome outcome(Contest<ActiveToolkit> contest, Optional<String> defaultDevice, Optional<String> problem) {
        List<String> notes = new ArrayList<>(driver.notes());
        notes.addAll(contest.notes());
        if (!settings.toolkitSource().equals("auto")) {
            notes.add(
                    settings.toolkitSource().equals("local")
                            ? "The settings allow only installed toolkits."
                            : "The settings allow only downloaded toolkits.");
        }
        if (contest.winner().isPresent() && contest.winner().get().toolkit().offer() instanceof WithCompiler both) {
            notes.add(
                    "The compiler is that of CUDA " + both.compiler().version().orElseThrow() + " in "
                            + both.compiler().root() + ".");
        }
        return new Outcome(
                new Selection(
                        settings,
                        driver.status(),
                        contest.candidates(),
                        notes,
                        contest.winner(),
                        defaultDevice,
                        problem),
                contest.verdicts());
    }

    private String wayOut() {
        boolean chosen = !settings.toolkitSource().equals("auto")
                || settings.get(Key.TOOLKIT_VERSION).isPresent()
                || settings.get(Key.COMPILER_VERSION).isPresent();
        return chosen
                ? " Mend that, or leave the choice to Warpbay with `warpbay use --auto`; `warpbay info` shows all toolkits and settings."
                : " Mend that, or install a toolkit with NVRTC; `warpbay info` shows all toolkits.";
    }

    /** What is published, and the offers behind it. */
    record Outcome(Selection selection, List<Verdict> verdicts) {}
}
