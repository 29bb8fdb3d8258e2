package io.warpbay.runtime;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.internal.host.Daemons;
import io.warpbay.internal.host.Stragglers;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.report.Installation;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.toolkit.Preference;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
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

/** Runs each choice of toolkit on a thread of its own, and reports on the outcome. */
@Component(
        immediate = true,
        service = {ReportService.class, ToolkitManager.class})
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.internal.runtime.ToolkitSlot")
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=io.warpbay.internal.runtime.DefaultDevice")
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.toolkit.ToolkitOffer")
public final class ToolkitManager implements ReportService {
    private static final String WORKER = "warpbay-toolkit";
    private static final Logger LOG = LoggerFactory.getLogger(ToolkitManager.class);

    /** How long a container has for its next step: to start a further provider, or one that it has just updated. */
    private static final long SETTLING_MILLIS = 300;

    private final SettingsSource source;
    private final Installed installed;
    private final Deployment deployment;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(task -> Daemons.newThread(WORKER, task));
    private final AtomicReference<Fetches> latest = new AtomicReference<>(new Fetches());
    private final Set<Fetches> swaps = ConcurrentHashMap.newKeySet();
    private volatile @Nullable WarpbayException failure;

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<Device> devices = new CopyOnWriteArrayList<>();

    /** Called by Declarative Services. */
    @Activate
    public ToolkitManager(
            BundleContext context,
            @Reference SettingsSource source,
            @Reference Installed installed,
            @Reference Launcher launcher) {
        this.source = source;
        this.installed = installed;
        this.deployment = new Deployment(source, installed, launcher, new Publisher(context));
    }

    @Activate
    void start() {
        installed.onProviderChange(this::chooseAnew);
        source.onChange(this::chooseAnew);
        chooseAnew();
    }

    @Deactivate
    void stop(BundleContext context) throws InterruptedException {
        Stragglers.provideFor(context);
        installed.onProviderChange(() -> {});
        source.onChange(() -> {});
        latest.getAndSet(new Fetches()).abandon();
        swaps.forEach(Fetches::abandon);
        worker.shutdown();
        try {
            if (!isWorker() && !worker.awaitTermination(1, TimeUnit.MINUTES)) {
                LOG.warn("Stopping while the choice of toolkit is still under way");
                worker.shutdownNow();
            }
        } finally {
            deployment.stop();
        }
    }

    @Override
    public Report report() {
        // A swap leaves the services as they are, so it is not waited for; and the worker must not wait for itself.
        boolean running = deployment.state().map(State::slot).isPresent();
        Optional<Report> report = running || isWorker() ? describe() : Optional.empty();
        while (report.isEmpty() && !isWorker()) {
            report = onWorker(this::describe);
        }
        return report.orElseThrow(() -> new WarpbayException("The choice of toolkit is still being made."));
    }

    @Override
    public Installation installation() {
        return Inventory.of(FrameworkUtil.getBundle(ToolkitManager.class).getBundleContext(), source.get());
    }

    Optional<ToolkitSlot> slot() {
        return deployment.state().map(State::slot);
    }

    Report.Candidate swap(Preference preference) {
        if (isWorker()) {
            throw new IllegalStateException(
                    "A swap cannot be started on Warpbay's own thread, as in a listener; start it on another.");
        }
        Fetches fetches = new Fetches();
        swaps.add(fetches);
        try {
            return onWorker(() -> {
                deployment.update(Optional.of(preference), fetches).ifPresent(reason -> {
                    throw new WarpbayException(reason);
                });
                return deployment
                        .state()
                        .flatMap(state -> state.selection().toolkit())
                        .orElseThrow();
            });
        } finally {
            fetches.abandon();
            swaps.remove(fetches);
        }
    }

    private Optional<Report> describe() {
        WarpbayException fatal = failure;
        if (fatal != null && deployment.state().isEmpty()) {
            throw fatal;
        }
        return deployment.state().map(state -> state.describe(devices, installed.libraries()));
    }

    private <T> T onWorker(Callable<T> work) {
        try {
            return worker.submit(work).get();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw new WarpbayException(Objects.requireNonNullElse(cause.getMessage(), "Warpbay has stopped"), cause);
        } catch (RejectedExecutionException e) {
            throw new IllegalStateException("Warpbay has stopped", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WarpbayException("Interrupted while waiting for the choice of toolkit", e);
        }
    }

    /** A download gives way to a change, which may make it needless. */
    private void chooseAnew() {
        Fetches fetches = new Fetches();
        latest.getAndSet(fetches).abandon();
        try {
            worker.execute(() -> choose(fetches));
        } catch (RejectedExecutionException e) {
            LOG.debug("Handled: a change came while stopping", e);
        }
    }

    private void choose(Fetches fetches) {
        try {
            if (!source.isEmbedded() && latest.get() == fetches) {
                Daemons.pause(SETTLING_MILLIS);
            }
            if (latest.get() == fetches && !worker.isShutdown()) {
                deployment.update(Optional.empty(), fetches);
            }
        } catch (CancellationException | InterruptedIOException e) {
            LOG.debug("The choice of toolkit was given up", e);
        } catch (RuntimeException | LinkageError e) {
            failure = e instanceof WarpbayException known ? known : new WarpbayException(e.toString(), e);
            if (!source.isEmbedded() || deployment.state().isPresent()) {
                LOG.error("No toolkit could be chosen. {}", Settings.printable(e.toString()));
            }
        }
    }

    private static boolean isWorker() {
        return Thread.currentThread().getName().equals(WORKER);
    }
}
