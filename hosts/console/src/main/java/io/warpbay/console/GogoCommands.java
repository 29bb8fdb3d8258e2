package io.warpbay.console;

import java.util.Map;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers the commands to Gogo. Karaf has its own instead, since it checks no role for a command of this kind. */
@Component(service = {})
public final class GogoCommands {
    private final Optional<ServiceRegistration<?>> registration;

    /** Called by Declarative Services. */
    @Activate
    public GogoCommands(BundleContext context, @Reference Commands commands) {
        boolean inKaraf = context.getBundle().getResource("org/apache/karaf/shell/api/action/Action.class") != null;
        Map<String, Object> properties = Map.of("osgi.command.scope", "warpbay", "osgi.command.function", new String[] {
            "info", "toolkits", "use", "suspend", "resume", "memory", "debug"
        });
        registration = inKaraf
                ? Optional.empty()
                : Optional.of(context.registerService(Object.class, commands, FrameworkUtil.asDictionary(properties)));
    }

    @Deactivate
    void stop() {
        registration.ifPresent(ServiceRegistration::unregister);
    }
}
