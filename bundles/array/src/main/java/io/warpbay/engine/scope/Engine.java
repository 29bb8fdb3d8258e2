package io.warpbay.engine.scope;

import io.warpbay.device.Device;
import io.warpbay.engine.account.Account;
import io.warpbay.engine.graph.GarbageCollector;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.graph.LibraryRunner;
import io.warpbay.engine.storage.ActiveRecordings;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.host.BundleClasses;
import io.warpbay.internal.host.ProcessRegistry;
import io.warpbay.internal.tenant.TenantPolicy;
import io.warpbay.report.TenantService;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/**
 * What all bundles' arrays share: one graph for each device, the libraries, the accounts and the lost scopes. Its
 * monitor guards the graphs and accounts; no lock is taken under it.
 */
@Component(service = {Engine.class, TenantService.class})
public final class Engine implements TenantService, Graph.Host {
    private final TenantPolicy policy;
    private final LostScopes lostScopes = new LostScopes();
    private final ActiveRecordings recordings = new ActiveRecordings();
    private final GarbageCollector collector = new GarbageCollector();
    private final ComputeBlocks blocks = new ComputeBlocks();
    /** Each Warpbay of the JVM, and what makes it free its garbage. */
    private final Map<Object, Runnable> engines = ProcessRegistry.members("Engines", "all");

    private final Map<Device, Graph> graphs = new WeakHashMap<>();

    /**
     * An account lives as long as a scope or a block refers to it, so it outlasts its tenant only with memory that was
     * handed on.
     */
    private final Map<Device, Map<String, WeakReference<Account>>> accounts = new WeakHashMap<>();

    private final List<ArrayLibrary> libraries = new CopyOnWriteArrayList<>();

    /** Called by Declarative Services. */
    @Activate
    public Engine(@Reference TenantPolicy policy) {
        this.policy = policy;
        engines.put(this, () -> graphs().forEach(Graph::freeGarbage));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addLibrary(ArrayLibrary library) {
        libraries.add(library);
    }

    void removeLibrary(ArrayLibrary library) {
        libraries.remove(library);
    }

    @Deactivate
    void stop(BundleContext context) {
        engines.remove(this);
        BundleClasses.loadBeforeStop(context);
    }

    @Override
    public List<Usage> usage() {
        lostScopes.sweep();
        graphs().forEach(Graph::freeLost);
        return liveAccounts().stream()
                .filter(Account::isWorthListing)
                .map(Account::usage)
                .sorted(Comparator.comparing(Usage::tenant).thenComparing(Usage::device))
                .toList();
    }

    public TenantPolicy policy() {
        return policy;
    }

    @Override
    public ActiveRecordings recordings() {
        return recordings;
    }

    @Override
    public GarbageCollector collector() {
        return collector;
    }

    @Override
    public boolean isComputing() {
        return blocks.token() != null;
    }

    @Override
    public void closeLostScopes() {
        lostScopes.sweep();
    }

    @Override
    public void freeGarbageOfOthers() {
        engines.forEach((engine, free) -> {
            if (!equals(engine)) {
                free.run();
            }
        });
    }

    ComputeBlocks blocks() {
        return blocks;
    }

    public LostScopes lostScopes() {
        return lostScopes;
    }

    public synchronized Graph graphOf(ComputeDevice device, LibraryRunner runner) {
        return graphs.computeIfAbsent(device, unused -> new Graph(this, device.costs(), runner));
    }

    public synchronized Account accountOf(String tenant, ComputeDevice device) {
        Map<String, WeakReference<Account>> byTenant = accounts.computeIfAbsent(device, unused -> new HashMap<>());
        Account account = Optional.ofNullable(byTenant.get(tenant))
                .map(WeakReference::get)
                .orElse(null);
        if (account == null) {
            account = new Account(tenant, device, policy);
            byTenant.values().removeIf(each -> each.refersTo(null));
            byTenant.put(tenant, new WeakReference<>(account));
        }
        return account;
    }

    public Libraries libraries() {
        return new Libraries(libraries);
    }

    private synchronized List<Graph> graphs() {
        return List.copyOf(graphs.values());
    }

    private synchronized List<Account> liveAccounts() {
        return accounts.values().stream()
                .flatMap(byTenant -> byTenant.values().stream())
                .flatMap(each -> Stream.ofNullable(each.get()))
                .toList();
    }
}
