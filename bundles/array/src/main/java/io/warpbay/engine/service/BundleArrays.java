package io.warpbay.engine.service;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.Device;
import io.warpbay.engine.account.Account;
import io.warpbay.engine.account.UnclosedArrays;
import io.warpbay.engine.scope.Engine;
import io.warpbay.engine.scope.Ownership;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.host.Shutdown;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.service.component.ComponentContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One tenant's {@link ArrayService}. Its scopes go when the bundle lets go of it. */
@Component(scope = ServiceScope.BUNDLE)
public final class BundleArrays implements ArrayService {
    private static final Logger LOG = LoggerFactory.getLogger(BundleArrays.class);

    private final Engine engine;
    private final String tenant;
    private final BooleanSupplier isStopping;
    private final ComputeDevice defaultDevice;
    private final Ownership.Children scopes;

    /** Its account on the default device, from its first scope there on. So its quota stays listed without arrays. */
    private final AtomicReference<@Nullable Account> listed = new AtomicReference<>();

    /** Called by Declarative Services. */
    @Activate
    public BundleArrays(
            ComponentContext context,
            @Reference Engine engine,
            @Reference(target = "(" + Device.DEFAULT + "=true)") ComputeDevice defaultDevice) {
        this.engine = engine;
        this.defaultDevice = defaultDevice;
        Bundle user = context.getUsingBundle();
        boolean program = user.getBundleId() == Constants.SYSTEM_BUNDLE_ID;
        this.tenant = program
                ? engine.policy().programName().orElseGet(() -> applicationOf(user))
                : Objects.requireNonNullElse(user.getSymbolicName(), "bundle" + user.getBundleId());
        this.scopes = new Ownership.Children(program ? "the program" : "the bundle " + user);
        this.isStopping = () -> !program && user.getState() != Bundle.ACTIVE;
    }

    /** Serves a program that has no framework. */
    public BundleArrays(Engine engine, ComputeDevice defaultDevice, String tenant) {
        this.engine = engine;
        this.defaultDevice = defaultDevice;
        this.tenant = tenant;
        this.scopes = new Ownership.Children("the program");
        this.isStopping = () -> false;
    }

    /** The embedding launcher names a web application in a property of its framework. */
    private static String applicationOf(Bundle framework) {
        return Objects.requireNonNullElse(
                framework.getBundleContext().getProperty("io.warpbay.application"), "program");
    }

    @Deactivate
    void closeScopes() {
        UnclosedArrays unclosed = new UnclosedArrays();
        List<Ownership> open = scopes.seal();
        Optional.ofNullable(listed.getAndSet(null)).ifPresent(account -> account.countService(-1));
        if (!open.isEmpty()) {
            Shutdown.step("the scopes of " + scopes.opener, () -> open.forEach(scope -> scope.close(unclosed)));
        }
        if (unclosed.count() > 0 && isStopping.getAsBoolean()) {
            LOG.warn(
                    "Freed the arrays that {} left open when it stopped, {} in all. {}",
                    scopes.opener,
                    unclosed.count(),
                    unclosed.origins());
        }
    }

    @Override
    public Scope openScope() {
        return openScope(defaultDevice);
    }

    @Override
    public Scope openScope(StreamPolicy stream) {
        return openScope(defaultDevice, stream);
    }

    @Override
    public Scope openScope(Device device) {
        return openScope(device, StreamPolicy.SHARED);
    }

    @Override
    public Scope openScope(Device device, StreamPolicy stream) {
        ScopeImpl scope = ScopeImpl.open(engine, scopes, tenant, device, stream, null);
        Account account = scope.owner().account;
        if (device == defaultDevice && listed.get() == null && listed.compareAndSet(null, account)) {
            account.countService(1);
        }
        return scope;
    }
}
