package io.warpbay.runtime;

import io.warpbay.internal.loader.NativeLoader;
import io.warpbay.internal.loader.Platform;
import io.warpbay.internal.runtime.Settings;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Opens the way into native code while Declarative Services is still starting, so that the choice of driver finds it
 * open. The embedded launcher finds this class by its name. It loads no driver, and leaves all warnings to that choice.
 */
public final class Prelude implements Consumer<String> {
    /** Called through reflection. */
    public Prelude() {}

    /** Takes the program's settings, as {@link SettingsSource} gets them. */
    @Override
    public void accept(String fromLauncher) {
        Settings settings =
                new Settings(SettingsReader.ofThisProcess().readQuietly(SettingsSource.decode(fromLauncher), Map.of()));
        if (!settings.device().equals("cpu") && settings.homeProblem().isEmpty()) {
            NativeLoader loader = NativeLoader.open(
                    settings.cache("native"),
                    Platform.named(Platform.currentName()).orElseThrow());
            // The first call links JNA, and the first look at the tables builds them.
            loader.hasDriver();
            Host.current().expectedDriver().ifPresent(Compatibility::oldestGpu);
        }
    }
}
