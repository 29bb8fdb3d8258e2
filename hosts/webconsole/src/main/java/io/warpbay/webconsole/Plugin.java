package io.warpbay.webconsole;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.Daemons;
import io.warpbay.log.LogService;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.report.TenantService;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The page {@code warpbay} of the Felix Web Console, which alone can reach it, and only behind its login. */
@Component(
        service = Servlet.class,
        immediate = true,
        property = {"felix.webconsole.label=warpbay", "felix.webconsole.title=Warpbay", "felix.webconsole.category=Main"
        })
@SuppressWarnings("serial") // no console serialises a plugin
public final class Plugin extends HttpServlet {
    private final ReportService reports;
    private final ToolkitService toolkits;
    private final TenantService tenants;
    private final LogService logs;
    private final MemoryHistory history = new MemoryHistory();
    private final ScheduledExecutorService sampler =
            Executors.newSingleThreadScheduledExecutor(task -> Daemons.newThread("warpbay-memory-history", task));

    /** Another site can make a browser post here, but cannot read this. */
    private final String token = UUID.randomUUID().toString();

    /** Called by Declarative Services. */
    @Activate
    @SuppressWarnings("FutureReturnValueIgnored") // stop() ends it through its executor
    public Plugin(
            @Reference ReportService reports,
            @Reference ToolkitService toolkits,
            @Reference TenantService tenants,
            @Reference LogService logs) {
        this.reports = reports;
        this.toolkits = toolkits;
        this.tenants = tenants;
        this.logs = logs;
        sampler.scheduleAtFixedRate(
                () -> history.add(tenants.usage()), 0, MemoryHistory.INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Deactivate
    void stop() {
        sampler.shutdown();
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Optional<String> failure =
                Optional.ofNullable(request.getSession(false)).map(session -> (String) session.getAttribute(token));
        failure.ifPresent(shown -> request.getSession().removeAttribute(token));
        Page page = new Page(
                reports.report(),
                new MemoryChart(history.series(), tenants.usage()).draw(),
                logs.switches(),
                logs.dropped(),
                token);
        response.getWriter()
                .append(page.form().markup())
                .append(page.render(failure).markup());
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!MessageDigest.isEqual(
                token.getBytes(UTF_8),
                Objects.toString(request.getParameter("token"), "").getBytes(UTF_8))) {
            response.sendError(
                    HttpServletResponse.SC_FORBIDDEN,
                    "This form is not from the page as it is now. Load the page again.");
            return;
        }
        try {
            Optional.ofNullable(request.getParameter("on")).ifPresent(name -> logs.forward(name, true));
            Optional.ofNullable(request.getParameter("off")).ifPresent(name -> logs.forward(name, false));
            Optional.ofNullable(request.getParameter("swap")).ifPresent(this::swap);
            Optional.ofNullable(request.getParameter("suspend")).ifPresent(any -> toolkits.suspend());
            Optional.ofNullable(request.getParameter("resume")).ifPresent(any -> toolkits.resume());
        } catch (WarpbayException | IllegalArgumentException e) {
            request.getSession().setAttribute(token, e.getMessage());
        }
        response.sendRedirect(request.getRequestURI());
    }

    private void swap(String id) {
        Report.Candidate chosen = reports.report().candidates().stream()
                .filter(candidate -> Page.idOf(candidate).equals(id))
                .findFirst()
                .orElseThrow(() -> new WarpbayException("That toolkit is no longer on offer."));
        toolkits.swap(
                chosen.provider().equals("local")
                        ? Preference.of(chosen.root())
                        : Preference.of(chosen.version().orElseThrow()));
    }
}
