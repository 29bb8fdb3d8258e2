package io.warpbay.runtime;

import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Reads the settings when they are first needed. Configuration Admin reaches it under the PID {@code io.warpbay}. */
@Component(service = SettingsSource.class, configurationPid = "io.warpbay")
public final class SettingsSource {
    /** The framework property in which a launcher hands over settings, in the form of a properties file. */
    private static final String LAUNCHER_SETTINGS = "io.warpbay.settings";

    private final @Nullable String fromLauncher;
    private final Map<String, Object> configuration;
    private @Nullable Settings settings;

    /** Called by Declarative Services. */
    @Activate
    public SettingsSource(BundleContext context, Map<String, Object> configuration) {
        this.fromLauncher = context.getProperty(LAUNCHER_SETTINGS);
        this.configuration = configuration;
    }

    /** Tells whether a program has started Warpbay, rather than a container. */
    boolean isEmbedded() {
        return fromLauncher != null;
    }

    synchronized Settings get() {
        if (settings == null) {
            settings = new Settings(entries());
        }
        return settings;
    }

    /** Returns every value of every origin as it is now, highest first, and unchecked. */
    List<Report.Setting> entries() {
        Properties code = new Properties();
        try {
            code.load(new StringReader(Objects.toString(fromLauncher, "")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return SettingsReader.ofThisProcess().read(code, configuration);
    }
}
