package io.warpbay.runtime;

import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.loader.Platform;
import io.warpbay.internal.loader.Residents;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.report.Report;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The way from the toolkit in a slot to another.
 *
 * @param supplied whether that toolkit's provider is still there
 */
record Swap(ToolkitSlot slot, boolean supplied, List<LibraryState> libraries, Fetches fetches) {
    /** The settings that take effect by themselves. */
    private static final Pattern IMMEDIATE = Pattern.compile("warpbay\\.(tenant|debug).*");

    /** Tells whether an offer is the toolkit in use, under the same settings, so that there is nothing to do. */
    boolean isInUse(ToolkitOffer offer, Settings settings) {
        ActiveToolkit now = slot.current();
        return supplied
                && offer.root().equals(now.toolkit().offer().root())
                && offer.version().equals(now.toolkit().offer().version())
                && bearing(settings).equals(bearing(now.settings()));
    }

    /**
     * Refuses a toolkit that would drop a GPU in use, and fetches the libraries in use, so that no service has to go
     * meanwhile.
     */
    void check(ToolkitOffer offer, List<Gpu> served, Settings settings) throws IOException {
        ActiveToolkit now = slot.current();
        Optional<Gpu> dropped =
                now.gpus().stream().filter(gpu -> !served.contains(gpu)).findFirst();
        if (dropped.isPresent()) {
            throw new IOException("It cannot serve " + dropped.get().id() + ", which is in use.");
        }
        for (LibraryState library : libraries) {
            boolean inUse = now.obstacle(library).isEmpty()
                    && now.arrivals().whyAbsent(library.name()).isEmpty();
            if (inUse
                    && Library.named(library.name()).isPresent()
                    && library.obstacle(offer, now.machine(), settings).isEmpty()
                    && (settings.isWanted(library.name()) || !offer.needsDownload(library.name()))) {
                fetches.fetch(offer, Set.of(library.name()));
                Residents.check(offer.files(library.name()), Platform.currentName());
            }
        }
    }

    private static Map<String, String> bearing(Settings settings) {
        return settings.all().stream()
                .filter(each -> !IMMEDIATE.matcher(each.key()).matches())
                .collect(Collectors.toMap(Report.Setting::key, Report.Setting::value));
    }
}
