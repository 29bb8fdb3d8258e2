package io.warpbay.internal.runtime;

import io.warpbay.WarpbayException;
import io.warpbay.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The settings in force, each with its origin. All values have been checked. */
public final class Settings {
    private final Map<String, Report.Setting> values = new TreeMap<>();

    /**
     * Takes the first value of each key.
     *
     * @throws WarpbayException if one of those is bad
     */
    public Settings(List<Report.Setting> highestFirst) {
        highestFirst.forEach(setting -> values.putIfAbsent(setting.key(), setting));
        for (Key<?> key : Key.ALL) {
            get(key).ifPresent(Objects::requireNonNull);
        }
    }

    /** Returns a setting's value, if it has one. */
    public <T> Optional<T> get(Key<T> key) {
        return Optional.ofNullable(values.get(key.name())).map(setting -> {
            try {
                return key.parser().apply(setting.value());
            } catch (IllegalArgumentException e) {
                throw new WarpbayException(
                        "The setting %s is '%s' (from %s), but must be %s."
                                .formatted(key.name(), printable(setting.value()), setting.origin(), key.expected()),
                        e);
            }
        });
    }

    /** Returns the value of any key as text; that of a path is absolute. */
    public Optional<String> text(String name) {
        return Stream.of(Key.HOME, Key.DRIVER_PATH, Key.TOOLKIT_PATH)
                .filter(key -> key.name().equals(name))
                .findFirst()
                .flatMap(this::get)
                .map(Path::toString)
                .or(() -> Optional.ofNullable(values.get(name)).map(Report.Setting::value));
    }

    /** Returns all settings that have a value, by name. */
    public List<Report.Setting> all() {
        return List.copyOf(values.values());
    }

    /** Returns the folder for the user's settings and all caches. */
    public Path home() {
        return get(Key.HOME)
                .orElseGet(() ->
                        Path.of(System.getProperty("user.home"), ".warpbay").toAbsolutePath());
    }

    /** Returns the folder of one cache. Its path holds the version of the layout. */
    public Path cache(String name) {
        return home().resolve("cache").resolve("v1").resolve(name);
    }

    /** Returns the value of {@link Key#DEVICE}. */
    public String device() {
        return get(Key.DEVICE).orElse("auto");
    }

    /** Keeps a user's text from starting a line of its own in a log. */
    public static String printable(String text) {
        return text.replaceAll("\\p{Cntrl}", "?");
    }
}
