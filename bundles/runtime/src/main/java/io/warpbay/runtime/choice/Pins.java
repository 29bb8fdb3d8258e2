package io.warpbay.runtime.choice;

import io.warpbay.CudaVersion;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.runtime.settings.Preferences;
import io.warpbay.toolkit.ToolkitOffer;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the user has fixed of the choice. It binds the offers of every provider, whether or not that reads the settings.
 *
 * @param version the only release that will do
 * @param compiler the release of NVRTC that is wanted beside it
 * @param source {@code auto}, {@code local} or {@code download}
 * @param path the folder of the only toolkit that will do
 * @param bySwap whether a swap has fixed them, rather than the settings
 */
public record Pins(
        Optional<CudaVersion> version,
        Optional<CudaVersion> compiler,
        String source,
        Optional<Path> path,
        boolean bySwap) {
    static final Pins NONE = new Pins(Optional.empty(), Optional.empty(), "auto", Optional.empty(), false);

    public static Pins of(Settings settings) {
        return new Pins(
                settings.get(Key.TOOLKIT_VERSION),
                settings.get(Key.COMPILER_VERSION),
                settings.toolkitSource(),
                settings.get(Key.TOOLKIT_PATH),
                settings.all().stream().anyMatch(each -> each.origin().equals(Preferences.ORIGIN)));
    }

    /** Returns the pins for the toolkit that the compiler is taken from. */
    Pins ofCompiler() {
        return new Pins(compiler, Optional.empty(), source, path, bySwap);
    }

    /** Returns the pin that rules an offer out, if one does. */
    Optional<String> objection(DescribedOffer offered) {
        if (path.isPresent() && !offered.atPinnedPath()) {
            return Optional.of(asks(Key.TOOLKIT_PATH, "the toolkit in " + path.get()));
        }
        if (source.equals("local")
                && (offered.downloaded()
                        || offered.remote().contains(ToolkitOffer.CUDART)
                        || offered.remote().contains(ToolkitOffer.NVRTC))) {
            return Optional.of(asks(Key.TOOLKIT_SOURCE, "an installed toolkit"));
        }
        if (source.equals("download") && !offered.downloaded()) {
            return Optional.of(asks(Key.TOOLKIT_SOURCE, "a downloaded toolkit"));
        }
        return version.filter(
                        pin -> offered.version().filter(own -> !own.equals(pin)).isPresent())
                .map(pin -> asks(Key.TOOLKIT_VERSION, pin.toString()));
    }

    /** Says why the first of the offers that no pin rules out is chosen. */
    String whyFirst() {
        if (path.isPresent() || version.isPresent()) {
            return asks(path.isPresent() ? Key.TOOLKIT_PATH : Key.TOOLKIT_VERSION, "it");
        }
        return "It is the best " + (source.equals("auto") ? "" : kind() + " ")
                + "toolkit that the driver and the GPUs can run.";
    }

    /** Returns what the report says of the pins. */
    public Optional<String> note() {
        if (bySwap) {
            return Optional.of(
                    "An operator's swap has fixed the choice of toolkit until a restart. A swap to auto leaves it to Warpbay again.");
        }
        return Optional.of("The settings allow only " + kind() + " toolkits.").filter(note -> !source.equals("auto"));
    }

    public boolean isAnyFixed() {
        return version.isPresent() || compiler.isPresent() || !source.equals("auto");
    }

    private String kind() {
        return source.equals("local") ? "installed" : "downloaded";
    }

    private String asks(Key<?> key, String what) {
        return bySwap
                ? "An operator's swap asks for " + what + ", until a restart."
                : "The setting " + key.name() + " asks for " + what + ".";
    }
}
