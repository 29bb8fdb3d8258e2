package io.warpbay.console;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.report.TenantService;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers the JMX bean and, where Felix's health checks are installed, the health check. */
@Component(service = {})
public final class Monitoring implements WarpbayMXBean {
    private final ReportService reports;
    private final TenantService tenants;
    private final Commands commands;
    private final ObjectName name;
    private final Optional<ServiceRegistration<?>> healthCheck;

    /** Called by Declarative Services. */
    @Activate
    public Monitoring(
            BundleContext context,
            @Reference ReportService reports,
            @Reference TenantService tenants,
            @Reference Commands commands)
            throws JMException {
        this.reports = reports;
        this.tenants = tenants;
        this.commands = commands;
        name = new ObjectName("io.warpbay:type=Warpbay,framework=" + context.getProperty(Constants.FRAMEWORK_UUID));
        ManagementFactory.getPlatformMBeanServer().registerMBean(this, name);
        boolean wired = context.getBundle().getResource("org/apache/felix/hc/api/HealthCheck.class") != null;
        healthCheck = wired ? Optional.of(GpuHealthCheck.register(context, reports)) : Optional.empty();
    }

    @Deactivate
    void stop() throws JMException {
        healthCheck.ifPresent(ServiceRegistration::unregister);
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
    }

    @Override
    public String getCondition() {
        return reports.report().condition().name();
    }

    @Override
    public String getSummary() {
        return reports.report().summary();
    }

    @Override
    public String getToolkit() {
        return reports.report().toolkit().map(Report.Candidate::toString).orElse("");
    }

    @Override
    public String getGpuProblem() {
        return reports.report().gpuProblem().orElse("");
    }

    @Override
    public List<String> getNotes() {
        return reports.report().notes();
    }

    @Override
    public List<String> getDevices() {
        return reports.report().devices().stream().map(Device::id).toList();
    }

    @Override
    public Map<String, Long> getUsedBytes() {
        return tenants.usage().stream()
                .collect(Collectors.toMap(
                        usage -> usage.tenant() + " on " + usage.device(), TenantService.Usage::usedBytes, Long::sum));
    }

    @Override
    public String use(String choice) {
        return forConsole(() -> commands.use(choice));
    }

    @Override
    public String getWorkerState() {
        return reports.report().worker().map(worker -> worker.state().name()).orElse("");
    }

    @Override
    public long getWorkerRestarts() {
        return reports.report().worker().map(Report.Worker::restarts).orElse(0L);
    }

    @Override
    public String getWorkerCrashLog() {
        return reports.report().worker().stream()
                .flatMap(worker -> worker.recent().stream())
                .flatMap(restart -> restart.crashLog().stream())
                .reduce("", (earlier, later) -> later);
    }

    @Override
    public String suspend() {
        return forConsole(commands::suspend);
    }

    @Override
    public String resume() {
        return forConsole(commands::resume);
    }

    private static String forConsole(Supplier<String> command) {
        try {
            return command.get();
        } catch (WarpbayException e) {
            // A remote console has none of Warpbay's classes.
            throw new IllegalStateException(e.getMessage());
        }
    }
}
