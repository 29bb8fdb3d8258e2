package io.warpbay.supplychain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Finds the jars and native files in a folder, and within those jars. */
record Inventory(Origins origins, Licences licences) {
    private static final Pattern NATIVE = Pattern.compile(".*\\.(so(\\.[\\d.]+)?|dll|exe|dylib|jnilib|a)");
    private static final Pattern TEXT = Pattern.compile("(?i)(META-INF/)?[\\w-]*(LICENSE|NOTICE)(\\.txt|\\.md)?");
    private static final Pattern OWN_COORDINATES =
            Pattern.compile("META-INF/maven/io\\.warpbay/[^/]+/pom\\.properties");

    List<Part> of(Path folder) throws IOException {
        List<Part> parts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
                if (isPart(path)) {
                    parts.add(describe(path, Files.readAllBytes(file), Optional.empty()));
                }
            }
        }
        return parts;
    }

    /** Takes the third party's jar that the file is in, if it is in one. */
    private Part describe(String path, byte[] content, Optional<Artifact> within) throws IOException {
        String fileName = Part.fileNameOf(path);
        SortedMap<String, byte[]> entries = Part.isJar(path) ? entriesOf(content) : new TreeMap<>();
        Artifact artifact = Part.isJar(path)
                ? originOfJar(fileName, content, entries)
                : within.isPresent() ? within.get() : origins.ofNativeFile(path, content);
        List<String> texts = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            if (isPart(entry.getKey())) {
                parts.add(describe(
                        path + "!/" + entry.getKey(),
                        entry.getValue(),
                        Optional.of(artifact).filter(each -> !each.isOwn())));
            } else if (TEXT.matcher(entry.getKey()).matches()) {
                texts.add(new String(entry.getValue(), UTF_8).replace("\r", "").strip());
            }
        }
        return new Part(path, artifact, licences.of(artifact, fileName), DigestUtils.sha256Hex(content), texts, parts);
    }

    private Artifact originOfJar(String fileName, byte[] content, Map<String, byte[]> entries) throws IOException {
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            if (OWN_COORDINATES.matcher(entry.getKey()).matches()) {
                Properties own = new Properties();
                own.load(new ByteArrayInputStream(entry.getValue()));
                return new Artifact(Artifact.OWN_GROUP, own.getProperty("artifactId"), own.getProperty("version"), "");
            }
        }
        return origins.ofJar(fileName, content);
    }

    private static SortedMap<String, byte[]> entriesOf(byte[] jar) throws IOException {
        SortedMap<String, byte[]> entries = new TreeMap<>();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(jar))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (!entry.getName().endsWith(".class")) {
                    entries.put(entry.getName(), in.readAllBytes());
                }
            }
        }
        return entries;
    }

    private static boolean isPart(String path) {
        return Part.isJar(path) || NATIVE.matcher(path).matches();
    }
}
