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
import java.util.List;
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
    /** The session's attribute that takes a refusal to the page after the redirection. */
    private static final String REFUSAL = "io.warpbay.refusal";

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
        Optional<String> refusal =
                Optional.ofNullable(request.getSession(false)).map(session -> (String) session.getAttribute(REFUSAL));
        refusal.ifPresent(shown -> request.getSession().removeAttribute(REFUSAL));
        response.getWriter()
                .append(Html.of(
                                "%s<form id='%s' method='post'><input type='hidden' name='token' value='%s'></form><div id='warpbay'>%s</div>",
                                Widgets.STYLE, Widgets.FORM, token, content(refusal))
                        .markup());
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String fragment = "";
        try {
            change(request);
            // The browser gives the focus back to the switch.
            fragment = logs.switches().keySet().stream()
                    .filter(name -> name.equals(request.getParameter("on")) || name.equals(request.getParameter("off")))
                    .map(Page::idOfSwitch)
                    .findFirst()
                    .orElse("");
        } catch (WarpbayException | IllegalArgumentException | IllegalStateException e) {
            request.getSession().setAttribute(REFUSAL, e.getMessage());
        }
        // An empty fragment too, or the browser would keep the one before.
        response.sendRedirect(request.getRequestURI() + "#" + fragment);
    }

    private Html content(Optional<String> refusal) {
        try {
            List<TenantService.Usage> now = tenants.usage();
            return new Page(
                            reports.report(),
                            new MemoryChart(history.seriesUntil(now), now),
                            logs.switches(),
                            logs.dropped())
                    .render(refusal);
        } catch (WarpbayException e) {
            return Widgets.alarm(String.valueOf(e.getMessage()));
        }
    }

    private void change(HttpServletRequest request) {
        if (!MessageDigest.isEqual(
                token.getBytes(UTF_8),
                Objects.toString(request.getParameter("token"), "").getBytes(UTF_8))) {
            throw new WarpbayException(
                    "Nothing was changed, since that page was from before a restart, or from another site. This one is current.");
        }
        Optional.ofNullable(request.getParameter("on")).ifPresent(name -> logs.forward(name, true));
        Optional.ofNullable(request.getParameter("off")).ifPresent(name -> logs.forward(name, false));
        Optional.ofNullable(request.getParameter("swap"))
                .map(this::preferenceFor)
                .ifPresent(toolkits::swap);
        Optional.ofNullable(request.getParameter("suspend")).ifPresent(any -> toolkits.suspend());
        Optional.ofNullable(request.getParameter("resume")).ifPresent(any -> toolkits.resume());
    }

    private Preference preferenceFor(String id) {
        if (id.equals(ToolkitList.AUTOMATIC)) {
            return Preference.AUTOMATIC;
        }
        Report.Candidate chosen = reports.report().candidates().stream()
                .filter(candidate -> ToolkitList.idOf(candidate).equals(id))
                .findFirst()
                .orElseThrow(() -> new WarpbayException("That toolkit is no longer on offer."));
        return chosen.provider().equals("local")
                ? Preference.of(chosen.root())
                : Preference.of(chosen.version().orElseThrow());
    }
}
