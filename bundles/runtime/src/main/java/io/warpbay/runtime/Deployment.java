package io.warpbay.runtime;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitListener;
import io.warpbay.toolkit.ToolkitProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the running system in line with the settings and the providers. One thread calls it; any may read
 * {@link #state}.
 */
final class Deployment {
    private static final Logger LOG = LoggerFactory.getLogger(Deployment.class);

    /** What the driver was chosen with. A change that touches one of these is held back as a whole. */
    private static final List<Key<?>> OF_THE_DRIVER = List.of(Key.HOME, Key.DRIVER_PATH, Key.COMPAT, Key.COMPAT_PATH);

    /** What a GPU reads when it starts. */
    private static final List<Key<?>> OF_THE_POOL = List.of(Key.SOFT_LIMIT, Key.HARD_LIMIT, Key.IDLE_SECONDS);

    private final SettingsSource source;
    private final Installed installed;
    private final Launcher launcher;
    private final Publisher publisher;
    private volatile @Nullable State state;
    private @Nullable DriverChoice driver;
    private @Nullable Settings ofDriver;
    private @Nullable Settings ofPool;
    private @Nullable Settings configured;
    private @Nullable Preference preference;
    private volatile @Nullable EarlyContext earlyContext;
    private List<ToolkitProvider> suppliers = List.of();

    Deployment(SettingsSource source, Installed installed, Launcher launcher, Publisher publisher) {
        this.launcher = launcher;
        this.source = source;
        this.installed = installed;
        this.publisher = publisher;
    }

    Optional<State> state() {
        return Optional.ofNullable(state);
    }

    /** Makes the choice anew, and returns why the old toolkit stayed if a swap failed. */
    Optional<String> update(Optional<Preference> wish, Fetches fetches) {
        List<String> notes = new ArrayList<>();
        Settings base = acceptSettings(notes);
        Settings settings = wish.or(() -> Optional.ofNullable(preference))
                .map(each -> Preferences.apply(each, base.all()))
                .orElse(base);
        Providers providers = new Providers(installed.providers(), settings, settings.usableCaches());
        State before = state;
        ToolkitSlot slot =
                before != null && before.selection().settings().device().equals(settings.device())
                        ? before.slot()
                        : null;
        boolean supplied = providers.all().containsAll(suppliers);
        Selector.Outcome outcome;
        try (DryRun dryRun = new DryRun(Host.current(), providers, installed::libraries)) {
            DriverChoice chosen = driverFor(settings, providers, fetches, dryRun);
            if (source.isEmbedded() && before == null) {
                releaseEarlyContext();
                earlyContext = new EarlyContext(chosen, launcher);
                launcher.awaitBundles();
            }
            Optional<Swap> swap =
                    Optional.ofNullable(slot).map(each -> new Swap(each, supplied, installed.libraries(), fetches));
            outcome = new Selector(settings, chosen, fetches, swap).select(providers, installed.libraries());
        }
        Selection next = outcome.selection();
        if (before != null && slot != null && supplied && next.active().isEmpty()) {
            String failure = "The swap failed, and " + slot.current().toolkit() + " stays in use. "
                    + next.gpuProblem().orElseThrow();
            LOG.warn("{}", Settings.printable(failure));
            notes.add(failure);
            state = new State(before.selection(), slot, notes);
            installed.announce(new ToolkitListener.Change(
                    before.selection().toolkit(), before.selection().toolkit(), Optional.of(failure)));
            return Optional.of(failure);
        }
        wish.filter(each -> next.active().isPresent()).ifPresent(each -> preference = each);
        suppliers = next.toolkit()
                .map(toolkit -> providers.all().stream()
                        .filter(each -> each.name().equals(toolkit.provider()))
                        .toList())
                .orElse(List.of());
        if (!next.defaultDevice().orElse("cpu").startsWith("cuda:")) {
            releaseEarlyContext();
        }
        Optional.ofNullable(earlyContext).ifPresent(EarlyContext::stopWaiting);
        publisher.publishOffers(outcome.verdicts());
        adopt(before, next, slot, notes);
        return next.active().isEmpty() ? next.gpuProblem() : Optional.empty();
    }

    void stop() {
        state().map(State::slot).ifPresent(slot -> slot.current().arrivals().abandon());
        publisher.withdrawAll();
        releaseEarlyContext();
    }

    private void releaseEarlyContext() {
        Optional.ofNullable(earlyContext).ifPresent(EarlyContext::close);
        earlyContext = null;
    }

    private void adopt(@Nullable State before, Selection next, @Nullable ToolkitSlot running, List<String> notes) {
        Optional<ActiveToolkit> old =
                Optional.ofNullable(before).flatMap(each -> each.selection().active());
        boolean swapped = running != null && next.active().isPresent();
        // Where there was no toolkit and is none, only the report changes, which is no reason to restart anybody's
        // services.
        boolean idle = before != null
                && old.isEmpty()
                && next.active().isEmpty()
                && before.selection().defaultDevice().equals(next.defaultDevice());
        ToolkitSlot slot =
                swapped ? running : next.active().map(ToolkitSlot::new).orElse(null);
        if (!swapped && !idle) {
            old.ifPresent(active -> active.arrivals().abandon());
            ofPool = next.settings();
            state = new State(next, null, notes);
            explain(next);
            publisher.publishDevices(slot, next.defaultDevice());
        }
        differences(OF_THE_POOL, requireNonNull(ofPool), next.settings())
                .forEach(key ->
                        notes.add("The new " + key + " is waiting for a restart of the bundle warpbay-runtime."));
        state = new State(next, slot, notes);
        if (!old.equals(next.active())) {
            installed.announce(new ToolkitListener.Change(
                    Optional.ofNullable(before).flatMap(each -> each.selection().toolkit()),
                    next.toolkit(),
                    Optional.empty()));
        }
    }

    /** Returns the latest settings, or the earlier ones where those are bad or need a restart. */
    private Settings acceptSettings(List<String> notes) {
        try {
            Settings latest = source.get();
            List<String> held = ofDriver == null ? List.of() : differences(OF_THE_DRIVER, ofDriver, latest);
            if (!held.isEmpty()) {
                throw new WarpbayException("A process cannot change its driver, so the new "
                        + String.join(" and ", held) + " is waiting for a restart, with all else that came with it.");
            }
            if (configured != null
                    && Preferences.KEYS.stream()
                            .anyMatch(key -> !latest.text(key)
                                    .equals(requireNonNull(configured).text(key)))) {
                preference = null;
            }
            configured = latest;
        } catch (WarpbayException e) {
            if (configured == null) {
                throw e;
            }
            notes.add("The earlier settings stay. " + e.getMessage());
            LOG.warn("{}", Settings.printable(notes.get(notes.size() - 1)));
        }
        return requireNonNull(configured);
    }

    /** Until a driver has loaded, the search for one can be repeated. */
    private DriverChoice driverFor(Settings settings, Providers providers, Fetches fetches, DryRun dryRun) {
        if (driver != null && !settings.device().equals("cpu")) {
            return driver;
        }
        DriverChoice made = dryRun.during(() -> DriverChoice.make(settings, providers, fetches));
        if (made.status().driver().isPresent()) {
            driver = made;
            ofDriver = settings;
        }
        return made;
    }

    private void explain(Selection outcome) {
        if (outcome.settings().device().equals("auto")
                && outcome.defaultDevice().equals(Optional.of("cpu"))) {
            LOG.warn(
                    "Computing on the CPU. {} Setting warpbay.device=cpu silences this warning.",
                    outcome.gpuProblem().orElseThrow());
        } else if (outcome.defaultDevice().isEmpty() && !source.isEmbedded()) {
            // An embedding program gets the reason as an exception; in a container nobody else would tell.
            LOG.error(
                    "Warpbay offers no arrays. {}",
                    Settings.printable(outcome.gpuProblem().orElseThrow()));
        }
    }

    private static List<String> differences(List<Key<?>> keys, Settings a, Settings b) {
        return keys.stream()
                .filter(key -> !a.get(key).equals(b.get(key)))
                .map(Key::name)
                .toList();
    }
}
