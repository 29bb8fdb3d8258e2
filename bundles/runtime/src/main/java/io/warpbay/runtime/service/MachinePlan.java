package io.warpbay.runtime.service;

import io.warpbay.WarpbayException;
import io.warpbay.internal.linker.Platform;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.Preset;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.runtime.KernelWarmer;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.runtime.choice.CandidateSearch;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.DescribedOffer;
import io.warpbay.runtime.choice.InstalledProvider;
import io.warpbay.runtime.choice.Providers;
import io.warpbay.runtime.choice.Ranking;
import io.warpbay.runtime.choice.WithCompiler;
import io.warpbay.runtime.driver.CompatDrivers;
import io.warpbay.runtime.driver.Host;
import io.warpbay.toolkit.DriverOffer;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitService;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The choice for a machine that is only described, and has nothing but its driver. */
final class MachinePlan {
    private final Settings settings;
    private final List<InstalledProvider> providers;
    private final List<LibraryState> libraries;
    private final Machine described;
    private final ChoiceWaits waits = new ChoiceWaits();

    MachinePlan(Machine described, Settings settings, List<InstalledProvider> providers, List<LibraryState> libraries) {
        this.described = described;
        this.settings = settings;
        this.providers = providers;
        this.libraries = libraries;
    }

    ToolkitService.Choice describe() {
        Providers asked = new Providers(providers, List.of(), waits);
        Ranking ranking = ranking(asked);
        CandidateSearch<ToolkitOffer> search = CandidateSearch.untried(ranking, downloads(asked, ranking));
        Optional<Report.Candidate> winner =
                search.candidates().stream().findFirst().filter(Report.Candidate::usable);
        List<String> notes = new ArrayList<>(asked.notes());
        if (settings.toolkitSource().equals("local")) {
            notes.add("The settings allow only installed toolkits, so nothing is downloaded.");
        } else if (winner.isEmpty() && ranking.pins().version().isPresent()) {
            throw new WarpbayException("CUDA " + ranking.pins().version().get() + " cannot be had for "
                    + described.platform() + "." + search.whyNone(ranking.pins()));
        }
        compat(asked)
                .flatMap(DriverOffer::version)
                .ifPresent(version ->
                        notes.add("The forward-compatibility driver for CUDA " + version + " is assumed to start."));
        return new ToolkitService.Choice(winner, search.candidates(), notes);
    }

    ToolkitService.Choice fetch(Optional<KernelWarmer> warmer) {
        if (warmer.isPresent()
                && (described.gpus().isEmpty() || !described.platform().equals(Platform.currentName()))) {
            throw new WarpbayException(
                    "Compiling kernels needs the GPUs' capabilities, and a machine of the target's platform; this one is "
                            + Platform.currentName() + ".");
        }
        return fetch(new Providers(providers, settings.caches(), waits), warmer);
    }

    ToolkitService.Choice mirror(Path folder) {
        return fetch(new Providers(providers, folder, waits), Optional.empty());
    }

    private ToolkitService.Choice fetch(Providers asked, Optional<KernelWarmer> warmer) {
        Ranking ranking = ranking(asked);
        List<DescribedOffer> offers = downloads(asked, ranking);
        CandidateSearch<ToolkitOffer> search =
                CandidateSearch.run(ranking, offers, each -> WithCompiler.fetch(each.offer(), ranking, offers, waits));
        ToolkitOffer toolkit = search.winner()
                .orElseThrow(() -> new WarpbayException("No toolkit could be fetched."
                        + (offers.isEmpty()
                                ? " The settings allow no download; see warpbay.toolkit.source and warpbay.toolkit.path."
                                : search.whyNone(ranking.pins()))));
        List<String> notes = new ArrayList<>(asked.notes());
        notes.addAll(search.notes());
        fetchHeaders(toolkit).ifPresent(notes::add);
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
        return new ToolkitService.Choice(Optional.of(search.candidates().get(0)), search.candidates(), notes);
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

    /** Most programs do without them, so a mirror may too. */
    private static Optional<String> fetchHeaders(ToolkitOffer toolkit) {
        try {
            if (toolkit.needsDownload(ToolkitOffer.HEADERS)) {
                toolkit.fetch(Set.of(ToolkitOffer.HEADERS));
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Left out the headers of CUB and its kin. " + e.getMessage());
        }
    }

    /** Nothing is known to be installed on that machine. */
    private List<DescribedOffer> downloads(Providers asked, Ranking ranking) {
        return settings.toolkitSource().equals("local") ? List.of() : asked.toolkits(ofDownloads(), ranking);
    }

    private Settings ofDownloads() {
        return new Settings(Stream.concat(
                        Stream.of(new Report.Setting(Key.TOOLKIT_SOURCE.name(), "download", "a plan")),
                        settings.all().stream())
                .toList());
    }

    private List<String> compile(KernelWarmer warmer, ToolkitOffer toolkit) {
        NativeLoader loader = NativeLoader.open(
                settings.cache("native"), Platform.named(described.platform()).orElseThrow());
        Machine here = Host.current().machine(loader.glibc());
        Preset.obstacle(toolkit.version().orElseThrow(), here).ifPresent(why -> {
            throw new WarpbayException("The toolkit cannot compile here. " + why);
        });
        BoundToolkit bound = BoundToolkit.bind(toolkit, here, () -> loader);
        return described.gpus().stream()
                .distinct()
                .map(gpu ->
                        "It has " + warmer.compileCommon(bound, gpu, settings) + " kernels for capability " + gpu + ".")
                .toList();
    }

    private Ranking ranking(Providers asked) {
        return Ranking.of(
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
                || settings.toolkitSource().equals("local")
                || described.l4t().isEmpty()
                || described.driver().isEmpty()
                || described.gpus().isEmpty()) {
            return Optional.empty();
        }
        return asked.drivers(ofDownloads(), described).stream()
                .filter(offer -> offer.version()
                        .filter(version ->
                                CompatDrivers.objection(version, described).isEmpty())
                        .isPresent())
                .findFirst();
    }
}
