package io.warpbay.runtime;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses the toolkit on a thread of its own, publishes the outcome as services, and reports on it. */
@Component(immediate = true)
public final class ToolkitManager implements ReportService {
    private static final String WORKER = "warpbay-toolkit";
    private static final Logger LOG = LoggerFactory.getLogger(ToolkitManager.class);

    /** How long a container has to start the next provider, since the driver cannot be chosen twice. */
    private static final long SETTLING_MILLIS = 300;

    private final BundleContext context;
    private final SettingsSource source;
    private final Installed installed;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(task -> Daemons.newThread(WORKER, task));
    private final AtomicReference<Fetches> latest = new AtomicReference<>(new Fetches());

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<Device> devices = new CopyOnWriteArrayList<>();

    // Only the worker uses these.
    private @Nullable DriverChoice driver;
    private @Nullable Selection selection;
    private @Nullable RuntimeException failure;
    private final Deque<ServiceRegistration<?>> published = new ArrayDeque<>();
    private final Deque<ServiceRegistration<?>> offers = new ArrayDeque<>();

    /** Called by Declarative Services. */
    @Activate
    public ToolkitManager(BundleContext context, @Reference SettingsSource source, @Reference Installed installed) {
        this.context = context;
        this.source = source;
        this.installed = installed;
    }

    @Activate
    void start() {
        installed.onNewProvider(this::chooseAnew);
        chooseAnew();
    }

    @Deactivate
    void stop() throws InterruptedException {
        installed.onNewProvider(() -> {});
        latest.getAndSet(new Fetches()).abandon();
        worker.execute(() -> {
            Optional.ofNullable(selection)
                    .flatMap(Selection::active)
                    .ifPresent(active -> active.arrivals().abandon());
            withdraw(published);
            withdraw(offers);
        });
        worker.shutdown();
        if (!worker.awaitTermination(1, TimeUnit.MINUTES)) {
            LOG.warn("Stopping while the choice of toolkit is still under way");
            worker.shutdownNow();
        }
    }

    @Override
    public Report report() {
        // A component that is activated by the choice runs on the worker, and must not wait for itself.
        if (Thread.currentThread().getName().equals(WORKER)) {
            return describe().orElseThrow(() -> new WarpbayException("The choice of toolkit is still being made."));
        }
        try {
            Optional<Report> report;
            do {
                report = worker.submit(this::describe).get();
            } while (report.isEmpty());
            return report.get();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw new WarpbayException(String.valueOf(cause.getMessage()), cause);
        } catch (RejectedExecutionException e) {
            throw new IllegalStateException("Warpbay has stopped", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("Interrupted while waiting for the choice of toolkit", e);
        }
    }

    private Optional<Report> describe() {
        if (selection == null && failure != null) {
            throw failure;
        }
        return Optional.ofNullable(selection)
                .map(outcome -> new Report(
                        outcome.driver().driver(),
                        devices.stream().sorted(Device.ORDER).toList(),
                        outcome.gpuProblem(),
                        outcome.active().map(active -> outcome.candidates().get(0)),
                        outcome.candidates(),
                        outcome.notes(),
                        installed.libraries().stream()
                                .map(library -> library.describe(outcome))
                                .sorted(Comparator.comparing(Report.Library::name))
                                .toList(),
                        outcome.settings().all()));
    }

    /** A download gives way to a new provider, which may make it needless. */
    private void chooseAnew() {
        Fetches fetches = new Fetches();
        latest.getAndSet(fetches).abandon();
        worker.execute(() -> choose(fetches));
    }

    private void choose(Fetches fetches) {
        try {
            if (!source.isEmbedded() && latest.get() == fetches) {
                Daemons.pause(SETTLING_MILLIS);
            }
            if (latest.get() != fetches
                    || (selection != null && selection.active().isPresent())) {
                return;
            }
            Settings settings = source.get();
            Providers providers = new Providers(installed.providers(), settings, settings.usableCaches());
            if (driver == null) {
                driver = DriverChoice.make(settings, providers, fetches);
            }
            // Without a GPU a new offer changes only the report, which is no reason to restart anybody's services.
            boolean settled = selection != null && selection.driver().gpus().isEmpty();
            Selector.Outcome outcome = new Selector(settings, driver, fetches).select(providers, installed.libraries());
            selection = outcome.selection();
            publish(outcome.verdicts());
            if (!settled) {
                publish(selection);
            }
        } catch (CancellationException | InterruptedIOException e) {
            LOG.debug("The choice of toolkit was given up", e);
        } catch (RuntimeException | LinkageError e) {
            failure = e instanceof WarpbayException known ? known : new WarpbayException(e.toString(), e);
            logUnlessEmbedded(String.valueOf(failure.getMessage()));
        }
    }

    private void publish(List<Verdict> verdicts) {
        withdraw(offers);
        for (Verdict verdict : verdicts) {
            ToolkitOffer offer = verdict.offered().offer();
            Map<String, Object> properties = new HashMap<>(Map.of(
                    Constants.SERVICE_RANKING,
                    verdicts.size() - offers.size(),
                    ToolkitOffer.PROVIDER,
                    verdict.offered().provider(),
                    ToolkitOffer.USABLE,
                    verdict.usable()));
            offer.version().ifPresent(version -> properties.put(ToolkitOffer.VERSION, version.toString()));
            offers.push(context.registerService(ToolkitOffer.class, offer, FrameworkUtil.asDictionary(properties)));
        }
    }

    private void publish(Selection outcome) {
        withdraw(published);
        if (outcome.settings().device().equals("auto")
                && outcome.defaultDevice().equals(Optional.of("cpu"))) {
            LOG.warn(
                    "Computing on the CPU. {} Setting warpbay.device=cpu silences this warning.",
                    outcome.gpuProblem().orElseThrow());
        } else if (outcome.defaultDevice().isEmpty()) {
            logUnlessEmbedded(outcome.gpuProblem().orElseThrow());
        }
        outcome.active()
                .ifPresent(active -> published.push(context.registerService(ActiveToolkit.class, active, null)));
        published.push(context.registerService(Selection.class, outcome, null));
    }

    /** An embedding program gets the reason as an exception; in a container nobody else would tell. */
    private void logUnlessEmbedded(String problem) {
        if (!source.isEmbedded()) {
            LOG.error("Warpbay offers no arrays. {}", Settings.printable(problem));
        }
    }

    private static void withdraw(Deque<ServiceRegistration<?>> registrations) {
        while (!registrations.isEmpty()) {
            registrations.pop().unregister();
        }
    }
}
