package io.warpbay.internal.runtime;

import static java.util.stream.Collectors.joining;

import io.warpbay.CudaVersion;
import io.warpbay.internal.host.FileNames;
import io.warpbay.internal.host.User;
import io.warpbay.internal.log.LogSource;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A setting that Warpbay knows.
 *
 * @param name the key, as in a properties file
 * @param expected the good values, for people
 * @param parser reads a value, or throws {@link IllegalArgumentException}
 */
public record Key<T>(String name, String expected, Function<String, T> parser) {
    private static final String FOLDER = "a folder, without quotes or a comment";
    private static final Pattern QUOTE_OR_COMMENT = Pattern.compile("^[\"'\u201C\u201E\u2018]|\\s(#|;|//)");
    /** An {@code @} after the host would be that of a password with a slash, which must not pass for a path. */
    private static final String MIRROR =
            "([\\w.-]+::)?https?://([^/@]+@)?([^/@:]+|\\[[\\p{XDigit}:]+])(:\\d+)?(/[^?#@]*)?";

    private static final String SIZE = "a size such as 512MiB, 4GB or 80%";

    /** The folder for the user's settings and all caches. */
    public static final Key<Path> HOME = new Key<>("warpbay.home", FOLDER, Key::path);

    /** The default device. */
    public static final Key<String> DEVICE = new Key<>(
            "warpbay.device",
            "auto, cpu, cuda, or cuda:N for the GPU with that number",
            text -> matching(text, "auto|cpu|cuda(:(0|[1-9]\\d{0,2}))?"));

    /** Whether the GPUs are driven from a worker process. */
    public static final Key<String> ISOLATION =
            new Key<>("warpbay.isolation", "none or process", text -> matching(text, "none|process"));

    /** The driver library, in place of the one that a search would find. */
    public static final Key<Path> DRIVER_PATH =
            new Key<>("warpbay.driver.path", "a libcuda.so.1, or its folder, without quotes or a comment", Key::path);

    /** The only installed toolkit to consider. */
    public static final Key<Path> TOOLKIT_PATH = new Key<>("warpbay.toolkit.path", FOLDER, Key::path);

    /** The only CUDA release to consider. */
    public static final Key<CudaVersion> TOOLKIT_VERSION =
            new Key<>("warpbay.toolkit.version", "major.minor, such as 12.9", CudaVersion::parse);

    /** Whether toolkits may be downloaded, installed or either. */
    public static final Key<String> TOOLKIT_SOURCE = new Key<>(
            "warpbay.toolkit.source", "auto, local or download", text -> matching(text, "auto|local|download"));

    /** The release of NVRTC, where it is to differ from the toolkit's. */
    public static final Key<CudaVersion> COMPILER_VERSION =
            new Key<>("warpbay.compiler.version", "major.minor, such as 12.9", CudaVersion::parse);

    /** Whether a forward-compatibility driver may be used. */
    public static final Key<Boolean> COMPAT = flag("warpbay.driver.compat");

    /** The only forward-compatibility driver to try. */
    public static final Key<Path> COMPAT_PATH = new Key<>("warpbay.driver.compat.path", FOLDER, Key::path);

    /** How long a child process may take to start a driver. */
    public static final Key<Integer> TRIAL_SECONDS = seconds("warpbay.driver.trial.seconds");

    /** How long a provider may take to describe its toolkits. */
    public static final Key<Integer> TOOLKIT_TIMEOUT = seconds("warpbay.toolkit.timeout.seconds");

    /** How long a call into the driver, a library or a provider may last before it counts as hung. */
    public static final Key<Integer> WATCHDOG = seconds("warpbay.watchdog.seconds");

    /** Whether the network is off limits. */
    public static final Key<Boolean> OFFLINE = flag("warpbay.offline");

    /** Where downloads come from; in its normal form, words and URLs with a space between them. */
    public static final Key<String> DOWNLOAD_SOURCES = new Key<>(
            "warpbay.download.sources",
            "a list with commas of: nvidia, maven, a mirror's folder, a mirror's URL with any login percent-encoded, or SERVER::URL for a login from Maven's settings",
            text -> Stream.of(text.split(",", -1))
                    .map(String::strip)
                    .map(Key::source)
                    .collect(joining(" ")));

    /** When the libraries of installed bundles are downloaded. */
    public static final Key<String> LIBRARY_DOWNLOADS =
            new Key<>("warpbay.download.libraries", "eager or lazy", text -> matching(text, "eager|lazy"));

    /** How long a server may be silent. */
    public static final Key<Integer> DOWNLOAD_TIMEOUT = seconds("warpbay.download.timeout.seconds");

    /** Another {@link #HOME}, whose toolkits and kernels are only read. */
    public static final Key<Path> SHARED_CACHE = new Key<>("warpbay.cache.shared", FOLDER, Key::path);

    /** How much a GPU's pool may hold before it gives freed memory back. */
    public static final Key<MemorySize> SOFT_LIMIT = new Key<>("warpbay.memory.soft.limit", SIZE, MemorySize::parse);

    /** How much of a GPU the arrays may occupy. */
    public static final Key<MemorySize> HARD_LIMIT = new Key<>("warpbay.memory.hard.limit", SIZE, MemorySize::parse);

    /** How long a GPU's pool is unused before it is emptied. */
    public static final Key<Integer> IDLE_SECONDS = new Key<>(
            "warpbay.memory.idle.seconds",
            "a whole number of seconds, or 0 for never",
            text -> Integer.valueOf(matching(text, "\\d{1,9}")));

    /** How much each tenant may have on each device. */
    public static final Key<MemorySize> QUOTA = new Key<>("warpbay.tenant.quota", SIZE, MemorySize::parse);

    /** The same as {@link #quotaOfOne}, for forms whose fields are fixed. */
    public static final Key<Map<String, MemorySize>> QUOTAS = new Key<>(
            "warpbay.tenant.quotas",
            "a list with commas such as com.example.search=2GiB, reports=25%",
            Key::sizesByName);

    /** The name of an embedding program as a tenant. */
    public static final Key<String> TENANT_NAME = new Key<>(
            "warpbay.tenant.name",
            "a name of letters, digits, dots and dashes",
            text -> matching(text, "[\\w.-]{1,100}"));

    /** Whether {@code empty} clears its memory. */
    public static final Key<Boolean> CLEAR_MEMORY = flag("warpbay.tenant.clear.memory");

    /** Whether arrays remember where they were made. */
    public static final Key<Boolean> ORIGINS = flag("warpbay.tenant.origins");

    /** Whether the CPU looks for races in Java kernels. */
    public static final Key<Boolean> KERNEL_RACES = flag("warpbay.kernel.races");

    /** NVIDIA's libraries to leave off. */
    public static final Key<List<String>> DISABLED_LIBRARIES = libraries("warpbay.libraries.disabled");

    /** The only libraries that weigh in the choice of toolkit, and are fetched ahead of their use. */
    public static final Key<List<String>> WANTED_LIBRARIES = libraries("warpbay.libraries.wanted");

    /** The log switches that are on. */
    public static final Key<List<String>> DEBUG = new Key<>(
            "warpbay.debug",
            "all, or a list of: " + String.join(", ", LogSource.switches()),
            text -> Pattern.compile("[,\\s]+")
                    .splitAsStream(text)
                    .filter(each -> !each.isEmpty())
                    .map(each -> matching(each, "all|" + String.join("|", LogSource.switches())))
                    .toList());

    /** Whether each operation on a GPU is waited for, so that a fault is blamed on the right one. */
    public static final Key<Boolean> SYNCHRONOUS = flag("warpbay.debug.synchronous");

    /** The layout of a settings file. */
    public static final Key<String> SETTINGS_VERSION =
            new Key<>("warpbay.settings.version", "1; a higher one needs a newer Warpbay", text -> matching(text, "1"));

    /** Every setting. */
    public static final List<Key<?>> ALL = List.of(
            HOME,
            DEVICE,
            ISOLATION,
            DRIVER_PATH,
            TOOLKIT_PATH,
            TOOLKIT_VERSION,
            TOOLKIT_SOURCE,
            COMPILER_VERSION,
            COMPAT,
            COMPAT_PATH,
            TRIAL_SECONDS,
            TOOLKIT_TIMEOUT,
            WATCHDOG,
            OFFLINE,
            DOWNLOAD_SOURCES,
            LIBRARY_DOWNLOADS,
            DOWNLOAD_TIMEOUT,
            SHARED_CACHE,
            SOFT_LIMIT,
            HARD_LIMIT,
            IDLE_SECONDS,
            QUOTA,
            QUOTAS,
            TENANT_NAME,
            CLEAR_MEMORY,
            ORIGINS,
            KERNEL_RACES,
            DISABLED_LIBRARIES,
            WANTED_LIBRARIES,
            DEBUG,
            SYNCHRONOUS,
            SETTINGS_VERSION);

    /** Returns the key of this name if that is {@link #QUOTA} followed by a tenant's. */
    public static Optional<Key<MemorySize>> quotaOfOne(String name) {
        return Optional.of(new Key<>(name, SIZE, QUOTA.parser)).filter(key -> name.startsWith(QUOTA.name + "."));
    }

    private static Key<Boolean> flag(String name) {
        return new Key<>(name, "true or false", text -> Boolean.valueOf(matching(text, "true|false")));
    }

    private static Key<List<String>> libraries(String name) {
        String known = "cublas, cudnn, cufft, curand, cusolver, cusparse, custatevec, cutensor, cutensornet, nvml";
        return new Key<>(
                name,
                "a list of: " + known,
                text -> Pattern.compile("[,\\s]+")
                        .splitAsStream(text)
                        .filter(each -> !each.isEmpty())
                        .map(each -> matching(each, known.replace(", ", "|")))
                        .toList());
    }

    private static Key<Integer> seconds(String name) {
        return new Key<>(
                name,
                "a whole number of seconds from 1 to 99999",
                text -> Integer.valueOf(matching(text, "[1-9]\\d{0,4}")));
    }

    private static Map<String, MemorySize> sizesByName(String text) {
        Map<String, MemorySize> sizes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Pattern.compile("[,;\\r\\n]")
                .splitAsStream(text)
                .filter(each -> !each.isBlank())
                .forEach(each -> {
                    String[] parts = each.split("[=:]", -1);
                    if (parts.length != 2
                            || sizes.put(matching(parts[0].strip(), "[\\w.-]+"), MemorySize.parse(parts[1].strip()))
                                    != null) {
                        throw new IllegalArgumentException(each);
                    }
                });
        return sizes;
    }

    private static String source(String text) {
        if (text.matches("(?i)nvidia|maven")) {
            return text.toLowerCase(Locale.ROOT);
        }
        boolean url = text.matches("([a-zA-Z]{2,}|[\\w.-]+:):.*");
        matching(text, url ? MIRROR + "|file:/.*" : ".+");
        String server = text.replaceFirst("^([\\w.-]+::)?.*", "$1");
        return server
                + (url
                                ? URI.create(text.substring(server.length()))
                                : path(text).toUri())
                        .toASCIIString()
                        .replaceFirst("/*$", "/");
    }

    private static String matching(String text, String form) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (!lower.matches(form)) {
            throw new IllegalArgumentException(text);
        }
        return lower;
    }

    private static Path path(String text) {
        String expanded = text.equals("~") || text.startsWith("~/") ? User.home() + text.substring(1) : text;
        Path path = FileNames.of(expanded).toAbsolutePath();
        if (QUOTE_OR_COMMENT.matcher(text).find() && !Files.exists(path)) {
            throw new IllegalArgumentException(text);
        }
        return path;
    }
}
