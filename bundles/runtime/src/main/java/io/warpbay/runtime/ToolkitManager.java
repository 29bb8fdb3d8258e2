package io.warpbay.runtime;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.Daemons;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Selection;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.toolkit.ToolkitProvider;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses the toolkit on a thread of its own, publishes the outcome as services, and reports on it. Configuration Admin
 * reaches it under the PID {@code io.warpbay}.
 */
@Component(
        immediate = true,
        configurationPid = "io.warpbay",
        reference = {
            @Reference(
                    name = "providers",
                    service = ToolkitProvider.class,
                    bind = "addProvider",
                    unbind = "removeProvider",
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC),
            @Reference(
                    name = "libraries",
                    service = LibraryState.class,
                    bind = "addLibrary",
                    unbind = "removeLibrary",
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC)
        })
public final class ToolkitManager implements ReportService {
    /** The framework property in which a launcher hands over settings, in the form of a properties file. */
    private static final String LAUNCHER_SETTINGS = "io.warpbay.settings";

    private static final String WORKER = "warpbay-toolkit";
    private static final Logger LOG = LoggerFactory.getLogger(ToolkitManager.class);

    private final BundleContext context;
    private final Map<String, Object> configuration;
    private final List<ToolkitProvider> providers = new CopyOnWriteArrayList<>();
    private final List<LibraryState> libraries = new CopyOnWriteArrayList<>();
    private final ExecutorService worker = Executors.newSingleThreadExecutor(task -> Daemons.newThread(WORKER, task));
    private volatile boolean started;

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<Device> devices = new CopyOnWriteArrayList<>();

    // Only the worker uses these.
    private @Nullable Selector selector;
    private @Nullable Selection selection;
    private @Nullable RuntimeException failure;
    private final Deque<ServiceRegistration<?>> published = new ArrayDeque<>();

    /** Called by Declarative Services. */
    @Activate
    public ToolkitManager(BundleContext context, Map<String, Object> configuration) {
        this.context = context;
        this.configuration = configuration;
    }

    @Activate
    void start() {
        started = true;
        worker.execute(this::choose);
    }

    @Deactivate
    void stop() throws InterruptedException {
        started = false;
        worker.execute(this::withdraw);
        worker.shutdown();
        if (!worker.awaitTermination(1, TimeUnit.MINUTES)) {
            LOG.warn("Stopping while the choice of toolkit is still under way");
            worker.shutdownNow();
        }
    }

    void addProvider(ToolkitProvider provider) {
        providers.add(provider);
        if (started) {
            worker.execute(this::choose);
        }
    }

    void removeProvider(ToolkitProvider provider) {
        providers.remove(provider);
    }

    void addLibrary(LibraryState library) {
        libraries.add(library);
    }

    void removeLibrary(LibraryState library) {
        libraries.remove(library);
    }

    @Override
    public Report report() {
        // A component that is activated by the choice runs on the worker, and must not wait for itself.
        if (Thread.currentThread().getName().equals(WORKER)) {
            return describe();
        }
        try {
            return worker.submit(this::describe).get();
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

    private Report describe() {
        Selection outcome = selection;
        if (outcome == null) {
            throw failure != null ? failure : new WarpbayException("The choice of toolkit is still being made.");
        }
        return new Report(
                outcome.driver().driver(),
                devices.stream().sorted(Device.ORDER).toList(),
                outcome.gpuProblem(),
                outcome.active().map(active -> outcome.candidates().get(0)),
                outcome.candidates(),
                libraries.stream()
                        .map(library -> library.describe(outcome))
                        .sorted(Comparator.comparing(Report.Library::name))
                        .toList(),
                outcome.settings().all());
    }

    /** Runs at the start, and again for each provider that comes while no toolkit is in use. */
    private void choose() {
        if (!started || (selection != null && selection.active().isPresent())) {
            return;
        }
        try {
            if (selector == null) {
                selector = new Selector(SettingsReader.ofThisProcess().read(launcherSettings(), configuration));
            }
            // Without a GPU a new offer changes only the report, which is no reason to restart anybody's services.
            boolean settled = selection != null && selection.driver().gpus().isEmpty();
            if (!settled) {
                withdraw();
            }
            Set<String> wanted = libraries.stream().map(LibraryState::name).collect(Collectors.toSet());
            selection = selector.select(List.copyOf(providers), wanted);
            if (!settled) {
                publish(selection);
            }
        } catch (RuntimeException e) {
            failure = e;
            logUnlessEmbedded(e instanceof WarpbayException ? String.valueOf(e.getMessage()) : e.toString());
        }
    }

    private void publish(Selection outcome) {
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
        if (context.getProperty(LAUNCHER_SETTINGS) == null) {
            LOG.error("Warpbay offers no arrays. {}", problem);
        }
    }

    private void withdraw() {
        while (!published.isEmpty()) {
            published.pop().unregister();
        }
    }

    private Properties launcherSettings() {
        Properties settings = new Properties();
        try {
            settings.load(new StringReader(Objects.toString(context.getProperty(LAUNCHER_SETTINGS), "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return settings;
    }
}
