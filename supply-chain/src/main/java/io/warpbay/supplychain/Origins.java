package io.warpbay.supplychain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the artifact that a third party's file is from, by its content, in Maven's local repository. */
record Origins(Path repository, List<String> groups) {
    /** Where JavaCPP's jars have their native files. */
    private static final Pattern PRESET = Pattern.compile("org/bytedeco/([^/]+)/([^/]+)/[^/]+$");

    /** Takes a jar's name, with or without its version. */
    Artifact ofJar(String fileName, byte[] content) throws IOException {
        String name = fileName.replaceFirst("(-\\d.*)?\\.jar$", "");
        for (String group : groups) {
            for (Artifact artifact : versionsOf(group, name, "")) {
                Path jar = jarOf(artifact);
                if (Files.size(jar) == content.length && Arrays.equals(Files.readAllBytes(jar), content)) {
                    return artifact;
                }
            }
        }
        throw new IOException(fileName + " is from no known third party. Add its group to licences.properties.");
    }

    Artifact ofNativeFile(String path, byte[] content) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(content);
        Matcher preset = PRESET.matcher(path);
        for (Artifact artifact :
                preset.find() ? versionsOf("org.bytedeco", preset.group(1), preset.group(2)) : List.<Artifact>of()) {
            try (ZipFile jar = new ZipFile(jarOf(artifact).toFile())) {
                ZipEntry entry = jar.getEntry(preset.group());
                if (entry != null && entry.getSize() == content.length && entry.getCrc() == checksum.getValue()) {
                    return artifact;
                }
            }
        }
        throw new IOException(path + " is from none of JavaCPP's presets. Tell Origins where it comes from.");
    }

    private List<Artifact> versionsOf(String group, String name, String classifier) {
        return Stream.ofNullable(folderOf(group, name).toFile().list())
                .flatMap(Stream::of)
                .sorted()
                .map(version -> new Artifact(group, name, version, classifier))
                .filter(artifact -> Files.exists(jarOf(artifact)))
                .toList();
    }

    private Path jarOf(Artifact artifact) {
        String suffix = artifact.classifier().isEmpty() ? "" : "-" + artifact.classifier();
        return folderOf(artifact.group(), artifact.name())
                .resolve(artifact.version())
                .resolve(artifact.name() + "-" + artifact.version() + suffix + ".jar");
    }

    private Path folderOf(String group, String name) {
        return repository.resolve(group.replace('.', '/')).resolve(name);
    }
}
