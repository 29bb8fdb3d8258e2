package io.warpbay.runtime.choice;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.loader.Preset;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Orders the toolkits on offer, as a pure function of the machine and the user's wishes.
 *
 * @param machine the machine, with the driver that has been adopted
 * @param pins what the user has fixed
 * @param wanted the toolkit's own libraries that the installed bundles need
 * @param offline whether nothing may be downloaded
 */
public record Ranking(Machine machine, Pins pins, Set<String> wanted, boolean offline) {
    private static final int FIRST_WITH_LIBRARIES = 12;

    public static Ranking of(Machine machine, Settings settings, List<LibraryState> libraries, boolean offline) {
        Set<String> wanted = libraries.stream()
                .map(LibraryState::name)
                .filter(name -> settings.isWanted(name)
                        && Library.named(name)
                                .filter(library -> !library.isSeparate())
                                .isPresent())
                .collect(Collectors.toSet());
        return new Ranking(machine, Pins.of(settings), wanted, offline);
    }

    /**
     * Returns the usable offers, best first, and then the others, newest first. Equals stay in their providers' order.
     */
    List<Verdict> rank(List<DescribedOffer> offers) {
        // By the selection rule, GPUs that no toolkit serves have no say.
        boolean anyServes = offers.stream()
                .anyMatch(each -> objections(each).isEmpty() && hindrances(each).isEmpty());
        List<DescribedOffer> usable = new ArrayList<>();
        List<Verdict> rejected = new ArrayList<>();
        for (DescribedOffer each : offers) {
            List<String> objections = objections(each);
            if (objections.isEmpty() && anyServes && pins.version().isEmpty()) {
                objections = hindrances(each);
            }
            if (objections.isEmpty()) {
                usable.add(each);
            } else {
                rejected.add(rejection(each, objections));
            }
        }
        List<Criterion> criteria = criteria();
        usable.sort(criteria.stream()
                .map(Criterion::bestFirst)
                .reduce(Comparator::thenComparing)
                .orElseThrow());
        rejected.sort(Comparator.comparing(
                        (Verdict verdict) -> verdict.offered().downloaded())
                .thenComparing(
                        verdict -> verdict.offered().version().orElse(new CudaVersion(0, 0)),
                        Comparator.reverseOrder()));
        List<Verdict> verdicts = new ArrayList<>();
        for (DescribedOffer each : usable) {
            verdicts.add(new Verdict(
                    each,
                    true,
                    verdicts.isEmpty() ? whyFirst(each) : List.of(whyBehind(criteria, usable.get(0), each))));
        }
        verdicts.addAll(rejected);
        return verdicts;
    }

    /** Returns why a toolkit would not work here even if it came first, as one may by a pin or for want of a better. */
    public List<String> hindrances(DescribedOffer offer) {
        List<String> hindrances =
                new ArrayList<>(driverObjection(version(offer)).stream().toList());
        if (machine.gpus().stream().noneMatch(gpu -> serves(offer, gpu))) {
            machine.gpus().stream().distinct().forEach(gpu -> hindrances.add(whyNotServed(offer, gpu)));
        }
        return hindrances;
    }

    /** A pin sets aside what is known of the libraries, but not what the compiler can do. */
    public boolean serves(DescribedOffer offer, ComputeCapability gpu) {
        return Compatibility.mayTarget(pins.compiler().orElse(version(offer)), gpu)
                && Compatibility.mayTarget(version(offer), gpu)
                && (pins.version().isPresent() || libraryCap(offer, gpu).isEmpty());
    }

    /** Returns what the user should know before using a toolkit. */
    List<String> warnings(DescribedOffer offer) {
        List<String> warnings = new ArrayList<>();
        for (ComputeCapability gpu : new TreeSet<>(machine.gpus()).descendingSet()) {
            if (!serves(offer, gpu)) {
                warnings.add(whyNotServed(offer, gpu));
            } else if (libraryCap(offer, gpu).isPresent()) {
                warnings.add(whyNotServed(offer, gpu) + " Expect CUBLAS_STATUS_ARCH_MISMATCH from them.");
            }
        }
        pins.compiler()
                .filter(release -> release.compareTo(version(offer)) < 0)
                .ifPresent(release ->
                        warnings.add("The compiler, " + release + ", is older than it, and may not read its headers."));
        return warnings;
    }

    /** What is wrong with an offer says more than that a swap has asked for another. */
    private Verdict rejection(DescribedOffer offer, List<String> objections) {
        if (!pins.bySwap() || pins.objection(offer).isEmpty()) {
            return new Verdict(offer, false, objections);
        }
        Verdict unpinned = new Ranking(machine, Pins.NONE, wanted, offline)
                .rank(List.of(offer))
                .get(0);
        List<String> flaws = unpinned.usable() ? hindrances(offer) : unpinned.reasons();
        return new Verdict(offer, false, flaws.isEmpty() ? objections : flaws, flaws.isEmpty());
    }

    private List<String> whyFirst(DescribedOffer offer) {

        return Stream.of(
                        List.of(pins.whyFirst()),
                        driverObjection(version(offer)).stream().toList(),
                        warnings(offer))
                .flatMap(List::stream)
                .toList();
    }

    private List<Criterion> criteria() {
        List<Criterion> criteria = new ArrayList<>();
        for (ComputeCapability gpu : new TreeSet<>(machine.gpus()).descendingSet()) {
            criteria.add(Criterion.against(each -> !serves(each, gpu), each -> whyNotServed(each, gpu)));
        }
        for (String library : new TreeSet<>(wanted)) {
            criteria.add(Criterion.against(
                    each -> each.lacking().contains(library)
                            || (offline && each.remote().contains(library)),
                    each -> "It lacks " + library + "."));
        }
        criteria.add(Criterion.against(each -> needsDownload(each), each -> "It would have to be downloaded."));
        criteria.add(Criterion.against(
                each -> wanted.stream().anyMatch(each.remote()::contains),
                each -> "Its libraries would have to be downloaded."));
        // A download is the newest that fits: an older release lacks more fixes than the table of defects knows of.
        criteria.add(Criterion.against(
                each -> !needsDownload(each) && version(each).major() < FIRST_WITH_LIBRARIES,
                each -> "Warpbay uses NVIDIA's libraries only from CUDA " + FIRST_WITH_LIBRARIES + " on."));
        criteria.add(fewestDefects(each -> !needsDownload(each)));
        criteria.add(Criterion.against(
                each -> !each.downloaded(), each -> "A downloaded toolkit comes before an installed one."));
        criteria.add(new Criterion(
                Comparator.comparing((DescribedOffer each) -> version(each)).reversed(),
                each -> "A newer toolkit is on offer."));
        criteria.add(fewestDefects(each -> true));
        return criteria;
    }

    private Criterion fewestDefects(Predicate<DescribedOffer> counted) {
        Function<DescribedOffer, List<String>> defects = each -> counted.test(each)
                ? new KnownDefects(version(each), each.patches(), machine.gpus()).certain()
                : List.of();
        return new Criterion(
                Comparator.comparing(each -> defects.apply(each).size()),
                each -> "Another has fewer known defects. " + String.join(" ", defects.apply(each)));
    }

    private static String whyBehind(List<Criterion> criteria, DescribedOffer best, DescribedOffer other) {
        return criteria.stream()
                .filter(criterion -> criterion.bestFirst().compare(best, other) != 0)
                .findFirst()
                .map(criterion -> criterion.whyBehind().apply(other))
                .orElse(
                        best.provider().equals(other.provider())
                                ? "An equal toolkit was found first."
                                : "The provider " + best.provider().name()
                                        + " has an equal toolkit, and comes first by its ranking or its name.");
    }

    private List<String> objections(DescribedOffer offer) {
        Optional<String> pin = pins.objection(offer);
        if (pin.isPresent()) {
            return List.of(pin.get());
        }
        List<String> objections = new ArrayList<>(offer.problems());
        if (offer.version().isEmpty()) {
            if (objections.isEmpty()) {
                objections.add("Its version is unknown.");
            }
            if (pins.path().isPresent() && !pins.bySwap()) {
                objections.add(pins.whyFirst());
            }
            return objections;
        }
        CudaVersion version = version(offer);

        pins.compiler()
                .filter(release -> release.major() != version.major())
                .ifPresent(release -> objections.add("It is CUDA " + version + ", but " + Key.COMPILER_VERSION.name()
                        + " asks for " + release + ", of another major."));
        Preset.obstacle(version, machine).ifPresent(objections::add);
        if (pins.version().isEmpty()) {
            driverObjection(version).ifPresent(objections::add);
        }
        if (objections.isEmpty() && offline && needsDownload(offer)) {
            objections.add(offer.damage()
                            .map(flaw -> "Its copy in the cache is damaged: " + flaw + " The")
                            .orElse("It is not in the cache, and the")
                    + " setting " + Key.OFFLINE.name() + " forbids a download.");
        }
        return objections;
    }

    private Optional<String> driverObjection(CudaVersion toolkit) {
        if (machine.driver().isEmpty()) {
            return Optional.of("There is no driver to run it.");
        }
        return machine.driver()
                .filter(driver -> !Compatibility.runs(driver, toolkit))
                .map(driver ->
                        "It needs a driver for CUDA " + (toolkit.major() > driver.major() ? toolkit.major() : toolkit)
                                + ", but this one goes up to " + driver + ".");
    }

    private String whyNotServed(DescribedOffer offer, ComputeCapability gpu) {
        return libraryCap(offer, gpu)
                .filter(cap -> Compatibility.mayTarget(version(offer), gpu))
                .map(cap -> "Jetson's libraries have code for capability " + gpu + " only up to CUDA " + cap + ".")
                .orElseGet(() -> "It cannot target capability " + gpu + ", which needs CUDA "
                        + Compatibility.toolkitsFor(gpu).orElseThrow() + ".");
    }

    private Optional<CudaVersion> libraryCap(DescribedOffer offer, ComputeCapability gpu) {
        return Compatibility.lastLibraries(machine, gpu).filter(cap -> cap.compareTo(version(offer)) < 0);
    }

    boolean needsDownload(DescribedOffer offer) {
        return offer.remote().contains(ToolkitOffer.CUDART)
                || (pins.compiler().isEmpty() && offer.remote().contains(ToolkitOffer.NVRTC));
    }

    private static CudaVersion version(DescribedOffer offer) {
        return offer.version().orElseThrow();
    }

    private record Criterion(Comparator<DescribedOffer> bestFirst, Function<DescribedOffer, String> whyBehind) {
        static Criterion against(Predicate<DescribedOffer> drawback, Function<DescribedOffer, String> whyBehind) {
            return new Criterion(Comparator.comparing(drawback::test), whyBehind);
        }
    }
}
