package io.warpbay.runtime.settings;

import io.warpbay.WarpbayException;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Secrets;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.report.Report;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.MalformedInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gathers the settings from all their origins. */
public final class SettingsReader {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsReader.class);
    private static final String PREFIX = "warpbay.";
    public static final String FILE = "warpbay.properties";
    private static final int FILE_LIMIT = 1 << 20;
    private static final Pattern STRAY_BACKSLASH = Pattern.compile("\\\\(?![ :=#!]|u\\p{XDigit}{4}|$)");

    /**
     * Keys under these belong to third parties' providers and to the starter for Spring Boot, so they are not known
     * here.
     */
    private static final List<String> OTHERS_PREFIXES = List.of(PREFIX + "provider.", PREFIX + "embedding.");

    private final Map<?, ?> systemProperties;
    private final Map<String, String> environment;
    private final Path workingFolder;
    private final Path systemFolder;

    SettingsReader(Map<?, ?> systemProperties, Map<String, String> environment, Path workingFolder, Path systemFolder) {
        this.systemProperties = systemProperties;
        this.environment = environment;
        this.workingFolder = workingFolder;
        this.systemFolder = systemFolder;
    }

    static SettingsReader ofThisProcess() {
        return new SettingsReader(
                System.getProperties(), System.getenv(), Path.of("").toAbsolutePath(), Path.of("/etc/warpbay"));
    }

    /** Returns every origin's values, highest first, and warns of those whose keys are unknown. */
    List<Report.Setting> read(Map<?, ?> fromCode, Map<String, Object> fromConfigurationAdmin) {
        List<Report.Setting> settings = new ArrayList<>(entries(fromCode, "code", false));
        settings.addAll(entries(fromConfigurationAdmin, "Configuration Admin", true));
        settings.addAll(entries(systemProperties, "a system property", true));
        environment.forEach((name, value) -> settings.addAll(
                entries(Map.of(name.replace('_', '.'), value), "the environment variable " + name, true)));
        settings.addAll(file(workingFolder.resolve(FILE)));
        List<Report.Setting> systemWide = file(systemFolder.resolve(FILE));
        settings.addAll(file(
                homeOf(Stream.concat(settings.stream(), systemWide.stream()).toList())
                        .resolve(FILE)));
        settings.addAll(systemWide);
        settings.removeIf(SettingsReader::warnIfUnknown);
        return settings;
    }

    /** Returns the user's folder, however bad the other settings are. */
    public static Path homeOf(List<Report.Setting> settings) {
        return new Settings(settings.stream()
                        .filter(each -> each.key().equals(Key.HOME.name()))
                        .toList())
                .home();
    }

    /** Reads the text of a settings file. The keys come out in lower case. */
    static Properties parse(String text) throws IOException {
        Properties properties = new UnambiguousProperties();
        properties.load(new StringReader(text.replace("\uFEFF", "").replace('\u00A0', ' ')));
        return properties;
    }

    /** An origin that is {@code shared} with other software holds keys that are none of Warpbay's business. */
    private static List<Report.Setting> entries(Map<?, ?> values, String origin, boolean shared) {
        List<Report.Setting> entries = new ArrayList<>();
        values.forEach((key, value) -> {
            String name = normal(key);
            String text = value.toString().strip();
            if (!text.isEmpty() && (!shared || name.startsWith(PREFIX))) {
                entries.add(new Report.Setting(name, text, origin));
            }
        });
        return entries;
    }

    private static String normal(Object key) {
        return key.toString().strip().toLowerCase(Locale.ROOT);
    }

    private static List<Report.Setting> file(Path file) {
        if (!Files.exists(file)) {
            return List.of();
        }
        try {
            if (Files.size(file) > FILE_LIMIT) {
                throw new IOException("it is larger than 1 MiB");
            }
            String text = Files.readString(file);
            if (text.contains("\0")) {
                throw new MalformedInputException(1);
            }
            refuseStrayBackslashes(text);
            return entries(parse(text), file.toString(), false);
        } catch (MalformedInputException e) {
            throw new WarpbayException("The settings file " + file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new WarpbayException(
                    "The settings file " + file + " cannot be used: " + e.getMessage() + ". Correct or remove it.", e);
        }
    }

    /**
     * In this format a backslash escapes what follows, so a Windows path as people type it would silently be another.
     */
    private static void refuseStrayBackslashes(String text) {
        List<String> lines = text.replace("\uFEFF", "")
                .replace("\\\\", "")
                .lines()
                .map(String::strip)
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            boolean swallowsAKey = line.endsWith("\\")
                    && (i + 1 == lines.size() || normal(lines.get(i + 1)).startsWith(PREFIX));
            if (!line.startsWith("#")
                    && !line.startsWith("!")
                    && (swallowsAKey || STRAY_BACKSLASH.matcher(line).find())) {
                throw new IllegalArgumentException("line " + (i + 1)
                        + " has a single backslash, which would be lost; in a path, write / or two backslashes");
            }
        }
    }

    private static boolean warnIfUnknown(Report.Setting setting) {
        String name = setting.key();
        if (OTHERS_PREFIXES.stream().anyMatch(name::startsWith)
                || Key.quotaOfOne(name).isPresent()
                || Key.ALL.stream().anyMatch(key -> key.name().equals(name))) {
            return false;
        }
        String shown = Settings.printable(name.substring(0, Math.min(name.length(), 100)));
        LOG.warn(
                "Ignoring the unknown setting '{}' from {}. The nearest known one is {}.",
                shown,
                setting.origin(),
                nearest(shown));
        return true;
    }

    static String nearest(String name) {
        String full = name.startsWith(PREFIX) ? name : PREFIX + name;
        return Key.ALL.stream()
                .map(Key::name)
                .min(Comparator.comparingInt(known -> editDistance(full, known)))
                .orElseThrow();
    }

    private static int editDistance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < b.length(); j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[b.length()];
    }

    /** Refuses two values for one key, where {@link Properties} would silently keep the last. */
    private static final class UnambiguousProperties extends Properties {
        private static final long serialVersionUID = 1;

        @Override
        public synchronized @Nullable Object put(Object key, Object value) {
            String text = value.toString().strip();
            Object earlier = super.put(normal(key), text);
            if (earlier != null && !earlier.equals(text)) {
                throw new IllegalArgumentException(Settings.printable(
                        "it sets " + key + " to both '" + Secrets.hide(normal(key), earlier.toString()) + "' and '"
                                + Secrets.hide(normal(key), text) + "'"));
            }
            return earlier;
        }
    }
}
