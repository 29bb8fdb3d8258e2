package io.warpbay.runtime.swap;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.internal.host.BundleClasses;
import io.warpbay.internal.host.Counts;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.Shutdown;
import io.warpbay.internal.runtime.Backoff;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.internal.worker.Supervisor;
import io.warpbay.report.Count;
import io.warpbay.report.Installation;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.InstalledServices;
import io.warpbay.runtime.report.Inventory;
import io.warpbay.runtime.report.RunningState;
import io.warpbay.runtime.report.Watchdog;
import io.warpbay.runtime.settings.SettingsInForce;
import io.warpbay.runtime.settings.SettingsSource;
import io.warpbay.toolkit.Preference;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs each choice of toolkit on a thread of its own, repeats those that may yet succeed, and reports on the outcome.
 */
@Component(
        immediate = true,
        service = {ReportService.class, ToolkitManager.class})
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.runtime.ToolkitSlot")
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=io.warpbay.internal.runtime.DefaultDevice")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.runtime.Settings")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.toolkit.ToolkitOffer")
public final class ToolkitManager implements ReportService {

    private static final Logger LOG = LoggerFactory.getLogger(ToolkitManager.class);

    /** How long a container has for its next step: to start a further provider, or one that it has just updated. */
    private static final long SETTLING_MILLIS = 300;

    private static final int DEFAULT_WATCHDOG_SECONDS = 40;

    private final SettingsSource source;
    private final InstalledServices installed;
    private final SettingsInForce inForce;
    private final ToolkitReconciler reconciler;
    private final Watchdog watchdog;
    private final Supervisor supervisor;
    private final ScheduledThreadPoolExecutor chooser = new ScheduledThreadPoolExecutor(1, this::newChooser);
    private final Backoff backoff = new Backoff();

    // The choices that are waiting or under way: Warpbay's own, and those that an operator has asked for.
    private final Set<ChoiceWaits> automatic = ConcurrentHashMap.newKeySet();
    private final Set<ChoiceWaits> swaps = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Thread chooserThread;
    private volatile @Nullable WarpbayException failure;

    /** Only the chooser touches it. */
    private Optional<Future<?>> retry = Optional.empty();

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<Device> devices = new CopyOnWriteArrayList<>();

    /** Called by Declarative Services. */
    @Activate
    public ToolkitManager(
            BundleContext context,
            @Reference SettingsSource source,
            @Reference InstalledServices installed,
            @Reference LauncherProgress launcher) {
        this.source = source;
        this.installed = installed;
        inForce = new SettingsInForce(source);
        Supplier<Duration> limit = () -> Duration.ofSeconds(source.lastRead()
                .flatMap(settings -> settings.get(Key.WATCHDOG))
                .orElse(DEFAULT_WATCHDOG_SECONDS));
        supervisor = new Supervisor(limit);
        reconciler = new ToolkitReconciler(
                inForce, source.isEmbedded(), installed, launcher, new ServicePublisher(context), supervisor);
        watchdog = new Watchdog(limit);
        chooser.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        chooser.setRemoveOnCancelPolicy(true);
    }

    @Activate
    void start() {
        installed.onProviderChange(this::chooseAnew);
        source.onChange(() ->
                Daemons.newThread("warpbay-settings", this::followSettings).start());
        watchdog.start();
        chooseAnew();
    }

    @Deactivate
    void stop(BundleContext context) throws InterruptedException {
        BundleClasses.loadBeforeStop(context);
        installed.onProviderChange(() -> {});
        source.onChange(() -> {});
        chooser.shutdown();
        automatic.forEach(ChoiceWaits::abandon);
        swaps.forEach(ChoiceWaits::abandon);
        try {
            Thread working = chooserThread;
            if (working != null && !isChooser()) {
                Shutdown.await("the choice of toolkit", working);
            }
            reconciler.stop();
        } finally {
            Shutdown.step("the worker process", supervisor::close);
            watchdog.close();
        }
    }

    @Override
    public Report report() {
        // A swap leaves the services as they are, so it is not waited for; and the chooser must not wait for itself.
        boolean running = reconciler.state().map(RunningState::slot).isPresent();
        Optional<Report> report = running || isChooser() ? describe() : Optional.empty();
        while (report.isEmpty() && !isChooser()) {
            report = onChooser(this::describe);
        }
        return report.orElseThrow(() -> new WarpbayException("The choice of toolkit is still being made."));
    }

    @Override
    public Installation installation() {
        return Inventory.of(FrameworkUtil.getBundle(ToolkitManager.class).getBundleContext(), source.get());
    }

    @Override
    public long count(Count what) {
        return Counts.of(what);
    }

    public Optional<ToolkitSlot> slot() {
        return reconciler.state().map(RunningState::slot);
    }

    public Report.Candidate swap(Preference preference) {
        return forOperator(waits -> {
            reconciler.reconcile(Optional.of(preference), waits).failure().ifPresent(reason -> {
                throw new WarpbayException(reason);
            });
            return reconciler
                    .state()
                    .flatMap(state -> state.selection().toolkit())
                    .orElseThrow();
        });
    }

    public void suspend() {
        forOperator(waits -> {
            reconciler.suspend();
            enqueue();
            return this;
        });
    }

    public void resume() {
        forOperator(waits -> {
            reconciler.resume(waits);
            return reconciler.reconcile(Optional.empty(), waits);
        });
    }

    private <T> T forOperator(Function<ChoiceWaits, T> change) {
        if (isChooser()) {
            throw new IllegalStateException(
                    "A swap cannot be started on Warpbay's own thread, as in a listener; start it on another.");
        }
        ChoiceWaits waits = new ChoiceWaits();
        swaps.add(waits);
        // An operator waits for no download of Warpbay's own choosing, which goes on afterwards if it is still needed.
        boolean displaces = !automatic.isEmpty();
        automatic.forEach(ChoiceWaits::abandon);
        try {
            return onChooser(() -> change.apply(waits));
        } catch (WarpbayException e) {
            if (displaces) {
                enqueue();
            }
            throw e;
        } finally {
            waits.abandon();
            swaps.remove(waits);
        }
    }

    private Optional<Report> describe() {
        WarpbayException fatal = failure;
        if (fatal != null && reconciler.state().isEmpty()) {
            throw fatal;
        }
        return reconciler
                .state()
                .map(state -> state.describe(devices, installed.libraries(), watchdog.overdue(any -> true)));
    }

    /** The wait ends if a call hangs that the chooser may be waiting for. */
    private <T> T onChooser(Callable<T> work) {
        try {
            Future<T> result = chooser.submit(work);
            while (true) {
                try {
                    return result.get(1, TimeUnit.SECONDS);
                } catch (TimeoutException e) {
                    List<String> hung = watchdog.overdue(
                            thread -> installed.providers().stream().noneMatch(provider -> provider.isLateOn(thread)));
                    if (!hung.isEmpty()) {
                        result.cancel(false);
                        throw new WarpbayException("The choice of toolkit is held up. " + String.join(" ", hung), e);
                    }
                }
            }
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw new WarpbayException(Objects.requireNonNullElse(cause.getMessage(), "Warpbay has stopped"), cause);
        } catch (RejectedExecutionException | CancellationException e) {
            throw new IllegalStateException("Warpbay has stopped", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("Interrupted while waiting for the choice of toolkit", e);
        }
    }

    /** Quotas and logs change here, so they wait for no choice, and disturb none. */
    private void followSettings() {
        if (inForce.readAndCompare()) {
            chooseAnew();
        } else {
            enqueue();
        }
    }

    /** A download gives way to a change, which may make it needless. */
    private void chooseAnew() {
        automatic.forEach(ChoiceWaits::abandon);
        enqueue();
    }

    private void enqueue() {
        ChoiceWaits waits = new ChoiceWaits();
        automatic.add(waits);
        try {
            chooser.execute(() -> choose(waits));
        } catch (RejectedExecutionException e) {
            LOG.debug("Handled: a change came while stopping", e);
        }
    }

    private void choose(ChoiceWaits waits) {
        try {
            if (!source.isEmbedded() && !waits.isAbandoned()) {
                Daemons.pause(SETTLING_MILLIS);
            }
            if (!waits.isAbandoned() && !chooser.isShutdown()) {
                scheduleRetry(reconciler.reconcile(Optional.empty(), waits).retry());
            }
        } catch (CancellationException | InterruptedIOException | RejectedExecutionException e) {
            LOG.debug("The choice of toolkit was given up", e);
        } catch (RuntimeException | LinkageError e) {
            failure = e instanceof WarpbayException known ? known : new WarpbayException(e.toString(), e);
            if (!source.isEmbedded() || reconciler.state().isPresent()) {
                LOG.error("No toolkit could be chosen. {}", Settings.printable(e.toString()));
            }
        } finally {
            automatic.remove(waits);
        }
    }

    private void scheduleRetry(Optional<Backoff.Failure> trouble) {
        retry.ifPresent(earlier -> earlier.cancel(false));
        retry = trouble.map(
                each -> chooser.schedule(this::enqueue, backoff.after(each).toMillis(), TimeUnit.MILLISECONDS));
        if (trouble.isEmpty()) {
            backoff.reset();
        }
    }

    private Thread newChooser(Runnable task) {
        Thread thread = Daemons.newThread("warpbay-toolkit", task);
        chooserThread = thread;
        return thread;
    }

    private boolean isChooser() {
        return Thread.currentThread().equals(chooserThread);
    }
}
