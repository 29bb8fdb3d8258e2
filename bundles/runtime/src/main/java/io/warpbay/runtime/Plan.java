package io.warpbay.runtime;

import io.warpbay.WarpbayException;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.Platform;
import io.warpbay.internal.loader.Preset;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.runtime.KernelWarmer;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitService;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The choice for a machine that is only described, and has nothing but its driver. */
final class Plan {
    private final Settings settings;
    private final List<ToolkitProvider> providers;
    private final List<LibraryState> libraries;
    private final Machine described;

    Plan(Machine described, Settings settings, List<ToolkitProvider> providers, List<LibraryState> libraries) {
        this.described = described;
        this.settings = settings;
        this.providers = providers;
        this.libraries = libraries;
    }

    ToolkitService.Choice describe() {
        Providers asked = new Providers(providers, settings, List.of()).downloading();
        Ranking ranking = ranking(asked);
        Contest<ToolkitOffer> contest =
                new Contest<>(Optional.empty(), ranking.rank(asked.toolkits(ranking.machine())), List.of());
        Optional<Report.Candidate> winner =
                contest.candidates().stream().findFirst().filter(Report.Candidate::usable);
        List<String> notes = new ArrayList<>();
        if (settings.toolkitSource().equals("local")) {
            notes.add("The settings allow only installed toolkits, so nothing is downloaded.");
        } else if (winner.isEmpty() && ranking.pinned().isPresent()) {
            throw new WarpbayException("CUDA " + ranking.pinned().get() + " cannot be had for " + described.platform()
                    + "." + contest.whyNone(ranking.pinned()));
        }
        compat(asked)
                .flatMap(DriverOffer::version)
                .ifPresent(version ->
                        notes.add("The forward-compatibility driver for CUDA " + version + " is assumed to start."));
        return new ToolkitService.Choice(winner, contest.candidates(), notes);
    }

    ToolkitService.Choice fetch(Optional<KernelWarmer> warmer) {
        if (warmer.isPresent()
                && (described.gpus().isEmpty() || !described.platform().equals(Platform.currentName()))) {
            throw new WarpbayException(
                    "Compiling kernels needs the GPUs' capabilities, and a machine of the target's platform; this one is "
                            + Platform.currentName() + ".");
        }
        Providers asked = new Providers(providers, settings, settings.caches()).downloading();
        Ranking ranking = ranking(asked);
        List<Offered> offers = asked.toolkits(ranking.machine());
        Fetches fetches = new Fetches();
        Contest<ToolkitOffer> contest =
                Contest.hold(ranking, offers, each -> WithCompiler.fetch(each.offer(), ranking, offers, fetches));
        ToolkitOffer toolkit = contest.winner()
                .orElseThrow(() -> new WarpbayException("No toolkit could be fetched."
                        + (offers.isEmpty()
                                ? " The settings allow no download; see warpbay.toolkit.source and warpbay.toolkit.path."
                                : contest.whyNone(ranking.pinned()))));
        List<String> notes = new ArrayList<>(contest.notes());
        try {
            Optional<DriverOffer> compat = compat(asked);
            if (compat.isPresent()) {
                notes.add(
                        "The forward-compatibility driver is in " + compat.get().fetch() + ".");
            }
            for (LibraryState library : libraries) {
                if (Library.named(library.name()).isPresent()
                        && (settings.isWanted(library.name()) || settings.isDisabled(library.name()))) {
                    notes.add(fetch(toolkit, library));
                }
            }
        } catch (IOException e) {
            throw new WarpbayException(String.valueOf(e.getMessage()), e);
        }
        warmer.ifPresent(each -> notes.addAll(compile(each, toolkit)));
        return new ToolkitService.Choice(Optional.of(contest.candidates().get(0)), contest.candidates(), notes);
    }

    private String fetch(ToolkitOffer toolkit, LibraryState library) throws IOException {
        Optional<String> obstacle = library.obstacle(toolkit, described, settings);
        if (obstacle.isPresent()) {
            return "Left out " + library.name() + ". " + obstacle.get();
        }
        try {
            toolkit.fetch(Set.of(library.name()));
            return "It has " + library.name() + ".";
        } catch (FileNotFoundException e) {
            return "Left out " + library.name() + ". " + e.getMessage();
        }
    }

    private List<String> compile(KernelWarmer warmer, ToolkitOffer toolkit) {
        NativeLoader loader = NativeLoader.open(
                settings.cache("native"), Platform.named(described.platform()).orElseThrow());
        Machine here = Host.current().machine(loader.glibc());
        Preset.obstacle(toolkit.version().orElseThrow(), here).ifPresent(why -> {
            throw new WarpbayException("The toolkit cannot compile here. " + why);
        });
        BoundToolkit bound = loader.bind(toolkit, here);
        return described.gpus().stream()
                .distinct()
                .map(gpu ->
                        "It has " + warmer.compileCommon(bound, gpu, settings) + " kernels for capability " + gpu + ".")
                .toList();
    }

    private Ranking ranking(Providers asked) {
        return Selector.ranking(
                compat(asked)
                        .flatMap(DriverOffer::version)
                        .map(described::withDriver)
                        .orElse(described),
                settings,
                libraries,
                false);
    }

    /** Only on a Jetson is it known beforehand that such a driver starts, and only if a GPU is visible. */
    private Optional<DriverOffer> compat(Providers asked) {
        if (!settings.allowsCompat()
                || described.l4t().isEmpty()
                || described.driver().isEmpty()
                || described.gpus().isEmpty()) {
            return Optional.empty();
        }
        return asked.drivers(described).stream()
                .filter(offer -> offer.version()
                        .filter(version ->
                                CompatDrivers.objection(version, described).isEmpty())
                        .isPresent())
                .findFirst();
    }
}
