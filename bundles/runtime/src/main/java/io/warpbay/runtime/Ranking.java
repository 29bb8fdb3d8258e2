package io.warpbay.runtime;

import io.warpbay.CudaVersion;
import io.warpbay.device.ComputeCapability;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Orders the toolkits on offer, as a pure function of the machine and the user's wishes.
 *
 * @param driver the driver's CUDA level, if there is a driver
 * @param gpus the capabilities of the visible GPUs
 * @param pinned the only release that the user accepts
 * @param wanted the libraries that the installed bundles need
 */
record Ranking(
        Optional<CudaVersion> driver, List<ComputeCapability> gpus, Optional<CudaVersion> pinned, Set<String> wanted) {
    /** Returns the usable offers, best first, and then the others. Equals stay in their providers' order. */
    List<Verdict> rank(List<Offered> offers) {
        List<Criterion> criteria = criteria();
        List<Offered> usable = new ArrayList<>();
        List<Verdict> rejected = new ArrayList<>();
        for (Offered each : offers) {
            List<String> objections = objections(each.offer());
            if (objections.isEmpty()) {
                usable.add(each);
            } else {
                rejected.add(new Verdict(each, false, objections));
            }
        }
        usable.sort(Comparator.comparing(
                Offered::offer,
                criteria.stream()
                        .map(Criterion::bestFirst)
                        .reduce(Comparator::thenComparing)
                        .orElseThrow()));
        List<Verdict> verdicts = new ArrayList<>();
        for (Offered each : usable) {
            String reason = verdicts.isEmpty()
                    ? "It is the best toolkit that the driver and the GPUs can run."
                    : whyBehind(criteria, usable.get(0).offer(), each.offer());
            verdicts.add(new Verdict(each, true, List.of(reason)));
        }
        verdicts.addAll(rejected);
        return verdicts;
    }

    private List<Criterion> criteria() {
        List<Criterion> criteria = new ArrayList<>();
        for (ComputeCapability gpu : new TreeSet<>(gpus).descendingSet()) {
            criteria.add(new Criterion(
                    Comparator.comparing(offer -> !Compatibility.mayTarget(version(offer), gpu)),
                    "It cannot target the GPU with capability " + gpu + "."));
        }
        for (String library : new TreeSet<>(wanted)) {
            criteria.add(new Criterion(
                    Comparator.comparing(offer -> !offer.libraries().contains(library)), "It lacks " + library + "."));
        }
        criteria.add(new Criterion(Comparator.comparing(Ranking::version).reversed(), "A newer toolkit is on offer."));
        return criteria;
    }

    private static String whyBehind(List<Criterion> criteria, ToolkitOffer best, ToolkitOffer offer) {
        return criteria.stream()
                .filter(criterion -> criterion.bestFirst().compare(best, offer) != 0)
                .map(Criterion::whyBehind)
                .findFirst()
                .orElse("An equal toolkit was found first.");
    }

    private List<String> objections(ToolkitOffer offer) {
        List<String> objections = new ArrayList<>(offer.problems());
        if (offer.version().isEmpty()) {
            return objections.isEmpty() ? List.of("Its version is unknown.") : objections;
        }
        CudaVersion version = version(offer);
        if (pinned.isPresent() && !pinned.get().equals(version)) {
            objections.add("The setting warpbay.toolkit.version asks for " + pinned.get() + ".");
        }
        if (!BoundToolkit.MAJORS.contains(version.major())) {
            objections.add("Warpbay has bindings only for the CUDA majors " + new TreeSet<>(BoundToolkit.MAJORS) + ".");
        }
        if (driver.isEmpty()) {
            objections.add("There is no driver to run it.");
        } else if (!Compatibility.runs(driver.get(), version)) {
            objections.add("It needs a driver for CUDA " + version.major() + ", but this one goes up to " + driver.get()
                    + ".");
        } else if (gpus.isEmpty()) {
            objections.add("There is no GPU to run it on.");
        }
        if (gpus.stream().noneMatch(gpu -> Compatibility.mayTarget(version, gpu))) {
            gpus.stream()
                    .distinct()
                    .forEach(gpu -> objections.add("It cannot target capability " + gpu + ", which needs CUDA "
                            + Compatibility.toolkitsFor(gpu).orElseThrow() + "."));
        }
        return objections;
    }

    private static CudaVersion version(ToolkitOffer offer) {
        return offer.version().orElseThrow();
    }

    /** An offer, and the name of its provider. */
    record Offered(String provider, ToolkitOffer offer) {}

    /** Whether an offer can be used, and why it stands where it does. */
    record Verdict(Offered offered, boolean usable, List<String> reasons) {
        Report.Candidate toCandidate() {
            return new Report.Candidate(
                    offered.provider(),
                    offered.offer().version(),
                    offered.offer().root(),
                    usable,
                    reasons);
        }
    }

    private record Criterion(Comparator<ToolkitOffer> bestFirst, String whyBehind) {}
}
