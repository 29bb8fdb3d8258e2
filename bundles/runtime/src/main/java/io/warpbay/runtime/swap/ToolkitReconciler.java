package io.warpbay.runtime.swap;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.host.Shutdown;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Backoff;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.internal.worker.Supervisor;
import io.warpbay.report.Count;
import io.warpbay.report.Report;
import io.warpbay.runtime.choice.CandidateSearch;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.DescribedOffer;
import io.warpbay.runtime.choice.InstalledProvider;
import io.warpbay.runtime.choice.InstalledServices;
import io.warpbay.runtime.choice.Providers;
import io.warpbay.runtime.choice.Ranking;
import io.warpbay.runtime.choice.Verdict;
import io.warpbay.runtime.driver.DriverChoice;
import io.warpbay.runtime.report.Explanation;
import io.warpbay.runtime.report.RunningState;
import io.warpbay.runtime.settings.SettingsInForce;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the running system in line with the settings and the providers. One thread calls it; any may read
 * {@link #state}.
 *
 * <pre>
 * settings ─▶ driver ─▶ offers ─▶ ranking ─▶ for each: admit, fetch, bind, switch ─▶ publish
 * </pre>
 */
final class ToolkitReconciler {
    private static final Logger LOG = LoggerFactory.getLogger(ToolkitReconciler.class);

    private final SettingsInForce inForce;
    private final boolean embedded;
    private final InstalledServices installed;
    private final LauncherProgress launcher;
    private final ServicePublisher publisher;
    private final Supervisor supervisor;

    private volatile @Nullable RunningState state;
    private volatile @Nullable EarlyContext earlyContext;
    private @Nullable DriverChoice driver;
    private @Nullable DescribedOffer inUse;

    /** What the last pass warned of, so that a repeated one does not fill the log. */
    private List<String> warned = List.of();

    ToolkitReconciler(
            SettingsInForce inForce,
            boolean embedded,
            InstalledServices installed,
            LauncherProgress launcher,
            ServicePublisher publisher,
            Supervisor supervisor) {
        this.supervisor = supervisor;
        this.inForce = inForce;
        this.embedded = embedded;
        this.installed = installed;
        this.launcher = launcher;
        this.publisher = publisher;
    }

    Optional<RunningState> state() {
        return Optional.ofNullable(state);
    }

    /** Makes the choice anew, under an operator's new preference if there is one. */
    Outcome reconcile(Optional<Preference> wish, ChoiceWaits waits) {
        List<String> unmet = new ArrayList<>();
        Settings configured = inForce.accept(unmet);
        Settings settings = inForce.withPreference(configured, wish);
        Optional<ToolkitSlot> running = state().filter(
                        now -> now.selection().settings().device().equals(settings.device()))
                .map(RunningState::slot);
        List<InstalledProvider> present = installed.providers();
        boolean stays =
                running.isPresent() && present.contains(requireNonNull(inUse).provider());
        Providers providers = new Providers(present, settings.usableCaches(), waits);

        changeDriver(settings, providers, waits, unmet);
        DriverChoice chosen = settleDriver(settings, providers, waits);
        List<LibraryState> libraries = installed.libraries();
        Ranking ranking = Ranking.of(chosen.machine(), settings, libraries, settings.isOffline());
        List<DescribedOffer> offers = gather(providers, configured, settings, ranking);
        CandidateSearch<ActiveToolkit> search = chosen.status().gpus().isEmpty()
                ? CandidateSearch.untried(ranking, offers)
                : CandidateSearch.run(
                        ranking,
                        offers,
                        new Activation(settings, chosen, ranking, offers, libraries, running, stays, waits)::of);
        Selection next = new Explanation(settings, chosen, search, providers.notes()).toSelection(stays);

        Optional<String> failure = next.active().isEmpty() ? next.gpuProblem() : Optional.empty();
        List<String> warnings = Stream.of(unmet, providers.notes(), search.notes())
                .flatMap(List::stream)
                .collect(Collectors.toList());
        if (stays && next.active().isEmpty()) {
            failure = Optional.of("The swap failed, and "
                    + running.get().current().toolkit() + " stays in use. " + failure.orElseThrow());
            warnings.add(failure.get());
            keepCurrent(failure.get(), next.candidates(), unmet, wish.isPresent());
        } else {
            wish.filter(each -> next.active().isPresent()).ifPresent(inForce::keep);
            publish(next, search.verdicts(), running, unmet);
        }
        warnings.stream()
                .filter(each -> wish.isPresent() || !warned.contains(each))
                .forEach(each -> LOG.warn("{}", Settings.printable(each)));
        warned = warnings;
        return new Outcome(
                failure,
                retry(
                        search,
                        providers,
                        !chosen.status().gpus().isEmpty() && next.active().isEmpty()));
    }

    void stop() {
        state().map(RunningState::slot)
                .ifPresent(slot -> slot.current().downloads().abandon());
        publisher.withdrawAll();
        releaseEarlyContext();
    }

    void suspend() {
        requireWorker();
        supervisor.suspend();
    }

    /** The driver may have changed meanwhile, so the choice of toolkit should be made anew afterwards. */
    void resume(ChoiceWaits waits) {
        requireWorker();
        if (supervisor.isSuspended()) {
            Settings settings = inForce.accept(new ArrayList<>());
            replaceDriver(settings, new Providers(installed.providers(), settings.usableCaches(), waits), waits);
            LOG.info("The GPUs are resumed");
        }
    }

    private void requireWorker() {
        if (driver == null || driver.supervisor().isEmpty()) {
            throw new WarpbayException(
                    "No worker process has a GPU. Only with warpbay.isolation=process, set at the start, can Warpbay let go of one.");
        }
    }

    /** Follows settings that name another driver, as only a worker can. */
    private void changeDriver(Settings settings, Providers providers, ChoiceWaits waits, List<String> unmet) {
        if (driver != null && inForce.asksForOtherDriver(settings) && !supervisor.isSuspended()) {
            try {
                if (driver.supervisor().isPresent()) {
                    replaceDriver(settings, providers, waits);
                } else {
                    // It showed no GPU, so its worker has ended.
                    driver = null;
                }
            } catch (WarpbayException e) {
                unmet.add("The earlier driver stays. " + e.getMessage());
            }
        }
    }

    private void replaceDriver(Settings settings, Providers providers, ChoiceWaits waits) {
        Optional<ToolkitSlot> slot = state().map(RunningState::slot);
        driver = requireNonNull(driver).replace(settings, providers, waits, () -> slot.ifPresent(ToolkitSlot::check));
        inForce.driverStartedWith(settings);
    }

    /** Until a driver has loaded, the search for one is repeated. An embedding program's bundles start meanwhile. */
    private DriverChoice settleDriver(Settings settings, Providers providers, ChoiceWaits waits) {
        DriverChoice chosen = driver != null && !settings.device().equals("cpu")
                ? driver
                : DriverChoice.make(settings, supervisor, providers, waits);
        if (driver == null && chosen.status().driver().isPresent()) {
            driver = chosen;
            inForce.driverStartedWith(settings);
        }
        if (embedded && state == null) {
            releaseEarlyContext();
            earlyContext = new EarlyContext(chosen, launcher);
            launcher.awaitBundles();
        }
        return chosen;
    }

    /** What a swap has set aside stays on offer, and the toolkit in use does while its provider is silent. */
    private List<DescribedOffer> gather(Providers providers, Settings configured, Settings settings, Ranking ranking) {
        List<DescribedOffer> offers = new ArrayList<>(providers.toolkits(settings, ranking));
        List<DescribedOffer> more = new ArrayList<>();
        if (ranking.pins().bySwap()) {
            more.addAll(providers.toolkits(configured, ranking));
        }
        if (inUse != null
                && providers.isPassedOver(inUse.provider())
                && state().orElseThrow().selection().settings().ofTheChoice().equals(settings.ofTheChoice())) {
            more.add(inUse);
        }
        more.removeIf(each -> offers.stream().anyMatch(each::isSame));
        offers.addAll(more);
        return offers;
    }

    private void keepCurrent(String failure, List<Report.Candidate> offered, List<String> unmet, boolean asked) {
        RunningState now = requireNonNull(state);
        unmet.add(failure);
        state = new RunningState(asked ? now.selection().stillOffered(offered) : now.selection(), now.slot(), unmet);
        if (asked || !now.unmet().contains(failure)) {
            Counts.add(Count.SWAP_FAILURES);
            installed.announce(new ToolkitListener.Change(
                    now.selection().toolkit(), now.selection().toolkit(), Optional.of(failure)));
        }
    }

    private void publish(Selection next, List<Verdict> verdicts, Optional<ToolkitSlot> running, List<String> unmet) {
        Optional<Selection> before = state().map(RunningState::selection);
        Optional<ActiveToolkit> old = before.flatMap(Selection::active);
        inUse = next.active().isPresent() ? verdicts.get(0).offered() : null;
        if (!next.defaultDevice().orElse("cpu").startsWith("cuda:")) {
            releaseEarlyContext();
        }
        Optional.ofNullable(earlyContext).ifPresent(EarlyContext::stopWaiting);
        publisher.publishOffers(verdicts);

        boolean swapped = running.isPresent() && next.active().isPresent();
        // Where there was no toolkit and is none, only the report changes, which is no reason to restart anybody's
        // services.
        boolean idle = old.isEmpty()
                && next.active().isEmpty()
                && before.map(Selection::defaultDevice).equals(Optional.of(next.defaultDevice()));
        ToolkitSlot slot = swapped
                ? running.get()
                : next.active()
                        .map(active ->
                                new ToolkitSlot(active, requireNonNull(driver).supervisor()))
                        .orElse(null);
        if (!swapped && !idle) {
            old.ifPresent(active -> active.downloads().abandon());
            inForce.devicesStartedWith(next.settings());
            state = new RunningState(next, null, unmet);
            logDefaultDevice(next);
            publisher.publishDevices(slot, next.defaultDevice(), next.settings());
        }
        unmet.addAll(inForce.awaitingDevices(next.settings()));
        state = new RunningState(next, slot, unmet);
        if (!old.equals(next.active())) {
            old.ifPresent(any -> Counts.add(Count.SWAPS));
            installed.announce(
                    new ToolkitListener.Change(before.flatMap(Selection::toolkit), next.toolkit(), Optional.empty()));
        }
    }

    /**
     * A source that is down is always asked again; other failures are only while they leave the GPUs without a toolkit.
     */
    private static Optional<Backoff.Failure> retry(CandidateSearch<?> search, Providers providers, boolean unserved) {
        return unserved && !providers.notes().isEmpty()
                ? Optional.of(Backoff.Failure.OUTAGE)
                : search.failure().filter(failure -> unserved || failure == Backoff.Failure.OUTAGE);
    }

    private void releaseEarlyContext() {
        Optional.ofNullable(earlyContext).ifPresent(early -> Shutdown.step("a GPU's context", early::close));
        earlyContext = null;
    }

    private void logDefaultDevice(Selection outcome) {
        if (outcome.settings().device().equals("auto")
                && outcome.defaultDevice().equals(Optional.of("cpu"))) {
            LOG.warn(
                    "Computing on the CPU. {} Setting warpbay.device=cpu silences this warning.",
                    outcome.gpuProblem().orElseThrow());
        } else if (outcome.defaultDevice().isEmpty() && !embedded) {
            // An embedding program gets the reason as an exception; in a container nobody else would tell.
            LOG.error(
                    "Warpbay offers no arrays. {}",
                    Settings.printable(outcome.gpuProblem().orElseThrow()));
        }
    }

    /**
     * What came of a pass.
     *
     * @param failure why no toolkit is in use, or why the old one stayed
     * @param retry the kind of trouble, if another pass might overcome it
     */
    record Outcome(Optional<String> failure, Optional<Backoff.Failure> retry) {}
}
