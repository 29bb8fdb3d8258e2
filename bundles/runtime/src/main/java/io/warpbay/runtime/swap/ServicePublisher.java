package io.warpbay.runtime.swap;

import io.warpbay.internal.runtime.DefaultDevice;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.internal.runtime.ToolkitSlot;
import io.warpbay.runtime.choice.Verdict;
import io.warpbay.toolkit.ToolkitOffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/** The services that stand for the outcome of a choice. */
final class ServicePublisher {
    private final BundleContext context;
    private final Deque<ServiceRegistration<?>> platform = new ArrayDeque<>();
    private final Deque<ServiceRegistration<?>> offers = new ArrayDeque<>();

    ServicePublisher(BundleContext context) {
        this.context = context;
    }

    void publishOffers(List<Verdict> verdicts) {
        withdraw(offers);
        for (Verdict verdict : verdicts) {
            ToolkitOffer offer = verdict.offered().offer();
            Map<String, Object> properties = new HashMap<>(Map.of(
                    Constants.SERVICE_RANKING,
                    verdicts.size() - offers.size(),
                    ToolkitOffer.PROVIDER,
                    verdict.offered().provider().name(),
                    ToolkitOffer.ROOT,
                    offer.root().toString(),
                    ToolkitOffer.USABLE,
                    verdict.toCandidate().usable()));
            offer.version().ifPresent(version -> properties.put(ToolkitOffer.VERSION, version.toString()));
            offers.push(context.registerService(
                    ToolkitOffer.class, verdict.offered().offer().original, FrameworkUtil.asDictionary(properties)));
        }
    }

    /** Restarts the devices, and with them all that uses them. */
    void publishDevices(@Nullable ToolkitSlot slot, Optional<String> defaultDevice, Settings settings) {
        withdraw(platform);
        if (slot != null) {
            platform.push(context.registerService(ToolkitSlot.class, slot, null));
        }
        platform.push(context.registerService(Settings.class, settings, null));
        platform.push(context.registerService(DefaultDevice.class, new DefaultDevice(defaultDevice), null));
    }

    void withdrawAll() {
        withdraw(platform);
        withdraw(offers);
    }

    private static void withdraw(Deque<ServiceRegistration<?>> registrations) {
        while (!registrations.isEmpty()) {
            registrations.pop().unregister();
        }
    }
}
