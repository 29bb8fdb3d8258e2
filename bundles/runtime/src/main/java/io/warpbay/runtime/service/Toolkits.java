package io.warpbay.runtime.service;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.KernelWarmer;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.report.Report;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.InstalledProvider;
import io.warpbay.runtime.choice.InstalledServices;
import io.warpbay.runtime.choice.Providers;
import io.warpbay.runtime.driver.Host;
import io.warpbay.runtime.settings.Preferences;
import io.warpbay.runtime.settings.SettingsReader;
import io.warpbay.runtime.settings.SettingsSource;
import io.warpbay.runtime.settings.SettingsWriter;
import io.warpbay.runtime.swap.ToolkitManager;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.StoredToolkit;
import io.warpbay.toolkit.ToolkitRequest;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** What users can ask of the providers, apart from this machine's own choice. */
@Component
public final class Toolkits implements ToolkitService {

    private final SettingsSource source;
    private final InstalledServices installed;

    private final ToolkitManager manager;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable KernelWarmer warmer;

    /** Called by Declarative Services. */
    @Activate
    public Toolkits(
            @Reference SettingsSource source,
            @Reference InstalledServices installed,
            @Reference ToolkitManager manager) {
        this.manager = manager;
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
    public Choice mirror(Machine machine, Path folder) {
        return plan(machine, source.get()).mirror(folder.toAbsolutePath().normalize());
    }

    @Override
    public void awaitLibrary(String name) {
        ActiveToolkit toolkit = manager.slot().map(ToolkitSlot::current).orElse(null);
        if (toolkit != null
                && installed.libraries().stream()
                        .anyMatch(library -> library.name().equals(name)
                                && toolkit.obstacle(library).isEmpty())) {
            toolkit.downloads().await(name, true);
        }
    }

    @Override
    public Report.Candidate swap(Preference preference) {
        return manager.swap(preference);
    }

    @Override
    public void suspend() {
        manager.suspend();
    }

    @Override
    public void resume() {
        manager.resume();
    }

    @Override
    public Saved save(Preference preference, SettingsFile file) {
        check(preference, Preferences.apply(preference, List.of()));
        Path target = (file == SettingsFile.PROJECT
                        ? Path.of("").toAbsolutePath()
                        : SettingsReader.homeOf(source.entries()))
                .resolve(SettingsReader.FILE);
        SettingsWriter.replace(target, Preferences.KEYS, Preferences.values(preference));
        Set<String> seen = new HashSet<>();
        return new Saved(
                target,
                source.entries().stream()
                        .filter(each -> Preferences.KEYS.contains(each.key())
                                && seen.add(each.key())
                                && !each.origin().equals(target.toString()))
                        .toList());
    }

    @Override
    public List<StoredToolkit> stored() {
        ToolkitRequest request =
                new Providers(List.of(), source.get().caches(), new ChoiceWaits()).request(host(), source.get());
        List<StoredToolkit> stored = new ArrayList<>();
        try {
            for (InstalledProvider provider : installed.providers()) {
                try (ForeignCalls.Call call = ForeignCalls.into("the provider " + provider.name())) {
                    stored.addAll(provider.service.stored(request));
                }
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
                && installed.providers().stream().anyMatch(provider -> provider.service.downloads())) {
            plan(host(), chosen).describe();
        }
    }

    private MachinePlan plan(Machine machine, Settings settings) {
        return new MachinePlan(machine, settings, installed.providers(), installed.libraries());
    }
}
