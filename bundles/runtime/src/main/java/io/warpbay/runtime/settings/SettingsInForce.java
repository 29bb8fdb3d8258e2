package io.warpbay.runtime.settings;

import static java.util.Objects.requireNonNull;

import io.warpbay.WarpbayException;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.toolkit.Preference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The latest settings that could be accepted, and an operator's preference on top of them. One thread calls it. */
public final class SettingsInForce {
    /** What the process was started with. A change that touches one of these is held back as a whole. */
    private static final List<Key<?>> OF_THE_PROCESS = List.of(Key.HOME, Key.ISOLATION);

    /** What the driver was chosen with. The same holds for these, unless a worker has it. */
    private static final List<Key<?>> OF_THE_DRIVER = List.of(Key.DRIVER_PATH, Key.COMPAT, Key.COMPAT_PATH);

    /** What a GPU reads when it starts. */
    private static final List<Key<?>> OF_THE_DEVICES =
            List.of(Key.SOFT_LIMIT, Key.HARD_LIMIT, Key.IDLE_SECONDS, Key.KERNEL_RACES);

    private final SettingsSource source;
    private @Nullable Settings ofDriver;
    private @Nullable Settings ofDevices;
    private volatile @Nullable Settings configured;
    private @Nullable Preference preference;

    public SettingsInForce(SettingsSource source) {
        this.source = source;
    }

    /**
     * Reads the settings, which puts quotas and logs into force, and tells whether more has changed. Any thread may
     * call it.
     */
    public boolean readAndCompare() {
        Settings known = configured;
        try {
            Settings latest = source.get();
            return known == null || !latest.ofTheChoice().equals(known.ofTheChoice());
        } catch (WarpbayException toldByTheNextChoice) {
            return false;
        }
    }

    /** Returns the latest settings, or the earlier ones with a note where those are bad or need a restart. */
    public Settings accept(List<String> unmet) {
        Settings earlier = configured;
        try {
            Settings latest = source.get();
            List<String> held = new ArrayList<>();
            if (ofDriver != null) {
                held.addAll(differences(OF_THE_PROCESS, ofDriver, latest));
                held.addAll(ofDriver.isIsolated() ? List.of() : differences(OF_THE_DRIVER, ofDriver, latest));
            }
            if (!held.isEmpty()) {
                throw new WarpbayException("A process cannot change its driver, so the new "
                        + String.join(" and ", held) + " is waiting for a restart, with all else that came with it.");
            }
            if (earlier != null
                    && Preferences.KEYS.stream()
                            .anyMatch(key -> !latest.text(key).equals(earlier.text(key)))) {
                preference = null;
            }
            configured = latest;
            return latest;
        } catch (WarpbayException e) {
            if (earlier == null) {
                throw e;
            }
            unmet.add("The earlier settings stay. " + e.getMessage());
            return earlier;
        }
    }

    /** Returns the settings under a new preference, or else under the one that holds. */
    public Settings withPreference(Settings base, Optional<Preference> wish) {
        return wish.or(() -> Optional.ofNullable(preference))
                .map(each -> Preferences.apply(each, base.all()))
                .orElse(base);
    }

    public void keep(Preference met) {
        preference = met;
    }

    public void driverStartedWith(Settings settings) {
        ofDriver = settings;
    }

    /** Tells whether settings ask for another driver than the one that has been started. */
    public boolean asksForOtherDriver(Settings latest) {
        return ofDriver != null && !differences(OF_THE_DRIVER, ofDriver, latest).isEmpty();
    }

    public void devicesStartedWith(Settings settings) {
        ofDevices = settings;
    }

    /** Returns a note on each setting that the devices have read already, and that has changed since. */
    public List<String> awaitingDevices(Settings latest) {
        return differences(OF_THE_DEVICES, requireNonNull(ofDevices), latest).stream()
                .map(key -> "The new " + key + " is waiting for a restart of the bundle warpbay-runtime.")
                .toList();
    }

    private static List<String> differences(List<Key<?>> keys, Settings a, Settings b) {
        return keys.stream()
                .filter(key -> !a.get(key).equals(b.get(key)))
                .map(Key::name)
                .toList();
    }
}
