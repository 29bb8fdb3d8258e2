package io.warpbay.internal.runtime;

import io.warpbay.WarpbayException;
import io.warpbay.internal.host.User;
import io.warpbay.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings in force, each with its origin. All values have been checked. */
public final class Settings {
    private static final Pattern IMMEDIATE = Pattern.compile("warpbay\\.(tenant|debug|watchdog).*");

    private final Map<String, Report.Setting> values = new TreeMap<>();
    private @Nullable Path cacheHome;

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
        values.keySet().forEach(name -> Key.quotaOfOne(name).flatMap(this::get).ifPresent(Objects::requireNonNull));
        get(Key.TOOLKIT_VERSION)
                .ifPresent(runtime -> get(Key.COMPILER_VERSION)
                        .filter(compiler -> compiler.major() != runtime.major())
                        .ifPresent(compiler -> {
                            throw new WarpbayException(
                                    "The compiler %s (%s) and the runtime %s (%s) are of different CUDA majors. Give both the same one."
                                            .formatted(
                                                    compiler,
                                                    Key.COMPILER_VERSION.name(),
                                                    runtime,
                                                    Key.TOOLKIT_VERSION.name()));
                        }));
        if (get(Key.TOOLKIT_PATH).isPresent() && get(Key.TOOLKIT_SOURCE).equals(Optional.of("download"))) {
            throw new WarpbayException(
                    "The setting warpbay.toolkit.path names an installed toolkit, but warpbay.toolkit.source is download. Remove one of them.");
        }
    }

    /** Returns a setting's value, if it has one. */
    public <T> Optional<T> get(Key<T> key) {
        return Optional.ofNullable(values.get(key.name())).map(setting -> {
            try {
                return key.parser().apply(setting.value());
            } catch (IllegalArgumentException e) {
                // Without the cause, which may show a password.
                throw new WarpbayException("The setting %s is '%s' (from %s), but must be %s."
                        .formatted(
                                key.name(),
                                printable(Secrets.hide(key.name(), setting.value())),
                                setting.origin(),
                                key.expected()));
            }
        });
    }

    /** Returns the value of any key as text, in its normal form: a path is absolute, and a word in lower case. */
    public Optional<String> text(String name) {
        return Key.ALL.stream()
                .filter(key -> key.name().equals(name))
                .findFirst()
                .flatMap(this::get)
                .map(Object::toString)
                .or(() -> Optional.ofNullable(values.get(name)).map(Report.Setting::value));
    }

    /** Returns all settings that have a value, by name. */
    public List<Report.Setting> all() {
        return List.copyOf(values.values());
    }

    /** As {@link #all}, without passwords. */
    public List<Report.Setting> shown() {
        return values.values().stream()
                .map(each -> new Report.Setting(each.key(), Secrets.hide(each.key(), each.value()), each.origin()))
                .toList();
    }

    /** Returns the values that the choice of toolkit depends on. The others take effect as soon as they are read. */
    public Map<String, String> ofTheChoice() {
        return values.values().stream()
                .filter(each -> !IMMEDIATE.matcher(each.key()).matches())
                .collect(Collectors.toMap(Report.Setting::key, Report.Setting::value));
    }

    /** Tells whether the GPUs are to be driven from a worker process. */
    public boolean isIsolated() {
        return get(Key.ISOLATION).equals(Optional.of("process"));
    }

    /** Returns the folder for the user's settings and all caches. */
    public Path home() {
        return get(Key.HOME).orElseGet(() -> User.home().resolve(".warpbay").toAbsolutePath());
    }

    /**
     * Returns the folder to cache in, and then the shared one, if any. Their paths hold the version of the layout.
     *
     * @throws WarpbayException if there is no folder to write code to
     */
    public synchronized List<Path> caches() {
        if (cacheHome == null) {
            cacheHome = get(Key.HOME).map(Homes::named).orElseGet(() -> Homes.usual(home()));
        }
        return Stream.concat(Stream.of(cacheHome), get(Key.SHARED_CACHE).stream())
                .map(home -> home.resolve("cache").resolve("v1"))
                .distinct()
                .toList();
    }

    /** Returns why {@link #home} cannot hold the caches. */
    public Optional<String> homeProblem() {
        return Homes.flaw(home());
    }

    /** As {@link #caches}, but none where they are not needed or not to be had. */
    public List<Path> usableCaches() {
        try {
            return device().equals("cpu") ? List.of() : caches();
        } catch (WarpbayException reportedWithTheDriver) {
            return List.of();
        }
    }

    /** Returns the writable folder of one cache. */
    public Path cache(String name) {
        return caches().get(0).resolve(name);
    }

    /** Returns the value of {@link Key#TOOLKIT_SOURCE}, which a named toolkit implies. */
    public String toolkitSource() {
        return get(Key.TOOLKIT_PATH).isPresent()
                ? "local"
                : get(Key.TOOLKIT_SOURCE).orElse("auto");
    }

    /** Returns the value of {@link Key#OFFLINE}. */
    public boolean isOffline() {
        return get(Key.OFFLINE).orElse(false);
    }

    /** Returns the value of {@link Key#COMPAT}. */
    public boolean allowsCompat() {
        return get(Key.COMPAT).orElse(true);
    }

    /** Tells whether the user has turned a library off. */
    public boolean isDisabled(String library) {
        return get(Key.DISABLED_LIBRARIES).orElse(List.of()).contains(library);
    }

    /**
     * Tells whether a library whose bundle is installed weighs in the choice of toolkit, and is fetched ahead of its
     * use.
     */
    public boolean isWanted(String library) {
        return !isDisabled(library)
                && get(Key.WANTED_LIBRARIES)
                        .map(names -> names.contains(library))
                        .orElse(true);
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
