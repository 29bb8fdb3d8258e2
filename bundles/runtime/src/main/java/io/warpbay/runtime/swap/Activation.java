package io.warpbay.runtime.swap;

import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.Gpu;
import io.warpbay.internal.nvidia.Library;
import io.warpbay.internal.runtime.ActiveToolkit;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.runtime.choice.ChoiceWaits;
import io.warpbay.runtime.choice.DescribedOffer;
import io.warpbay.runtime.choice.Ranking;
import io.warpbay.runtime.choice.WithCompiler;
import io.warpbay.runtime.driver.DriverChoice;
import io.warpbay.toolkit.Machine;
import io.warpbay.toolkit.ToolkitOffer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way of one candidate into use: it is admitted, fetched, bound and switched to. Each step throws the reason why it
 * cannot go on, and until the last the toolkit in use is untouched.
 *
 * @param running the slot of the toolkit in use, if this is a swap
 * @param supplied whether that toolkit's provider is still there, so that it could stay
 */
record Activation(
        Settings settings,
        DriverChoice driver,
        Ranking ranking,
        List<DescribedOffer> offers,
        List<LibraryState> libraries,
        Optional<ToolkitSlot> running,
        boolean supplied,
        ChoiceWaits waits) {
    private static final Logger LOG = LoggerFactory.getLogger(Activation.class);

    ActiveToolkit of(DescribedOffer candidate) throws IOException {
        Optional<ActiveToolkit> current = running.map(ToolkitSlot::current);
        if (current.filter(now -> isInUse(now, candidate)).isPresent()) {
            return current.get();
        }
        List<Gpu> gpus = admit(candidate, current);
        ToolkitOffer fetched = fetch(candidate, current);
        ActiveToolkit next =
                new ActiveToolkit(bind(fetched), candidate.provider().name(), gpus, driver.machine(), settings);
        running.ifPresent(slot -> slot.swapTo(next));
        LOG.info("Using {}", next.toolkit());
        return next;
    }

    private boolean isInUse(ActiveToolkit now, DescribedOffer candidate) {
        return supplied
                && candidate.root().equals(now.toolkit().offer().root())
                && candidate.version().equals(now.toolkit().offer().version())
                && settings.ofTheChoice().equals(now.settings().ofTheChoice());
    }

    /**
     * Returns the GPUs that it is to serve. A swap keeps those in use, since more come only with a restart of the
     * devices.
     */
    private List<Gpu> admit(DescribedOffer candidate, Optional<ActiveToolkit> current) throws IOException {
        List<String> hindrances = ranking.hindrances(candidate);
        if (!hindrances.isEmpty()) {
            throw new IOException(String.join(" ", hindrances));
        }
        List<Gpu> served = driver.status().gpus().stream()
                .filter(gpu -> ranking.serves(candidate, gpu.capability()))
                .toList();
        List<Gpu> needed = current.map(ActiveToolkit::gpus).orElse(served);
        for (Gpu gpu : needed) {
            if (served.stream().noneMatch(each -> each.uuid().equals(gpu.uuid()))) {
                throw new IOException("It cannot serve " + gpu.id() + ", which is in use.");
            }
        }
        return needed;
    }

    /** The libraries in use come too, so that no service has to go meanwhile. */
    private ToolkitOffer fetch(DescribedOffer candidate, Optional<ActiveToolkit> current) throws IOException {
        for (LibraryState library : libraries) {
            if (current.filter(now -> isInUse(now, library)).isPresent() && !settings.isDisabled(library.name())) {
                fetchWhole(candidate.offer(), library, current.get().machine());
            }
        }
        return WithCompiler.fetch(candidate.offer(), ranking, offers, waits);
    }

    private static boolean isInUse(ActiveToolkit now, LibraryState library) {
        return Library.named(library.name()).isPresent() && library.isActive(now);
    }

    private void fetchWhole(ToolkitOffer offer, LibraryState library, Machine machine) throws IOException {
        String name = library.name();
        if (library.obstacle(offer, machine, settings).isPresent()) {
            Optional<String> damage = offer.damage(name);
            if (damage.isPresent() && supplied) {
                throw new IOException("It would break " + name + ", which is in use. " + damage.get());
            }
        } else if (settings.isWanted(name) || !offer.needsDownload(name)) {
            waits.fetch(offer, Set.of(name));
            try {
                library.examine(offer, machine, settings);
            } catch (IOException e) {
                throw new IOException("It would break " + name + ", which is in use: " + e.getMessage() + ".", e);
            }
        }
    }

    private BoundToolkit bind(ToolkitOffer offer) {
        BoundToolkit toolkit = BoundToolkit.bind(offer, driver.machine(), driver.processes());
        toolkit.require(ToolkitOffer.CUDART, List.of("cudaRuntimeGetVersion"));
        return toolkit;
    }
}
