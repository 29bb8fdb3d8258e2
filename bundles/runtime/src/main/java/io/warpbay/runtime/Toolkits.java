package io.warpbay.runtime;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.KernelWarmer;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.StoredToolkit;
import io.warpbay.toolkit.ToolkitProvider;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** What users can ask of the providers, apart from this machine's own choice. */
@Component
public final class Toolkits implements ToolkitService {
    private static final List<Key<?>> CHOOSING =
            List.of(Key.TOOLKIT_VERSION, Key.COMPILER_VERSION, Key.TOOLKIT_SOURCE, Key.TOOLKIT_PATH);

    private final SettingsSource source;
    private final Installed installed;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable ActiveToolkit active;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable KernelWarmer warmer;

    /** Called by Declarative Services. */
    @Activate
    public Toolkits(@Reference SettingsSource source, @Reference Installed installed) {
        this.source = source;
        this.installed = installed;
    }

    @Override
    public Machine host() {
        return Host.current().machine(OptionalInt.empty());
    }

    @Override
    public Choice select(Machine machine) {
        return plan(machine, source.get()).describe();
    }

    @Override
    public Choice prefetch(Machine machine, boolean kernels) {
        Optional<KernelWarmer> compiler = kernels
                ? Optional.of(Optional.ofNullable(warmer)
                        .orElseThrow(() ->
                                new WarpbayException("Compiling kernels needs the bundle warpbay-cuda; install it.")))
                : Optional.empty();
        return plan(machine, source.get()).fetch(compiler);
    }

    @Override
    public void awaitLibrary(String name) {
        ActiveToolkit toolkit = active;
        if (toolkit != null
                && installed.libraries().stream()
                        .anyMatch(library -> library.name().equals(name)
                                && toolkit.obstacle(library).isEmpty())) {
            toolkit.arrivals().await(name, true);
        }
    }

    @Override
    public Saved use(Preference preference, SettingsFile file) {
        Map<String, String> values = new LinkedHashMap<>();
        preference.version().ifPresent(version -> values.put(Key.TOOLKIT_VERSION.name(), version.toString()));
        preference.compiler().ifPresent(version -> values.put(Key.COMPILER_VERSION.name(), version.toString()));
        preference
                .path()
                .ifPresent(path -> values.put(
                        Key.TOOLKIT_PATH.name(),
                        path.toAbsolutePath().normalize().toString()));
        if (preference.local()) {
            values.put(Key.TOOLKIT_SOURCE.name(), "local");
        }
        check(
                preference,
                new Settings(values.entrySet().stream()
                        .map(each -> new Report.Setting(each.getKey(), each.getValue(), "the choice"))
                        .toList()));
        Path target = (file == SettingsFile.PROJECT
                        ? Path.of("").toAbsolutePath()
                        : SettingsReader.homeOf(source.entries()))
                .resolve(SettingsReader.FILE);
        Set<String> keys = CHOOSING.stream().map(Key::name).collect(Collectors.toSet());
        SettingsWriter.replace(target, keys, values);
        Set<String> seen = new HashSet<>();
        return new Saved(
                target,
                source.entries().stream()
                        .filter(each -> keys.contains(each.key())
                                && seen.add(each.key())
                                && !each.origin().equals(target.toString()))
                        .toList());
    }

    @Override
    public List<StoredToolkit> stored() {
        Providers providers =
                new Providers(installed.providers(), source.get(), source.get().caches());
        List<StoredToolkit> stored = new ArrayList<>();
        try {
            for (ToolkitProvider provider : providers.all()) {
                stored.addAll(provider.stored(providers.request(host())));
            }
        } catch (IOException e) {
            throw new WarpbayException(
                    "The cache cannot be read: " + CacheFiles.reason(e) + ". Check the folder's permissions.", e);
        }
        return stored;
    }

    /**
     * Refuses what no start could honour. What is installed is looked at only then, as it may be on another machine.
     */
    private void check(Preference preference, Settings chosen) {
        if (preference.path().filter(path -> !Files.isDirectory(path)).isPresent()) {
            throw new WarpbayException(preference.path().get() + " is no folder. Name a toolkit's folder.");
        }
        if (!chosen.toolkitSource().equals("local")
                && preference.version().isPresent()
                && installed.providers().stream().anyMatch(ToolkitProvider::downloads)) {
            plan(host(), chosen).describe();
        }
    }

    private Plan plan(Machine machine, Settings settings) {
        return new Plan(machine, settings, installed.providers(), installed.libraries());
    }
}
