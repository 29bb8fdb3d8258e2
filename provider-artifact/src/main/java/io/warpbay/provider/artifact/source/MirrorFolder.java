package io.warpbay.provider.artifact.source;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.internal.host.FileLocks;
import io.warpbay.provider.artifact.store.Receipt;
import io.warpbay.provider.artifact.store.Redistributable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A folder that is filled in NVIDIA's layout. Its manifests list only the archives that it has whole, so that it can be
 * read at any time, and a reader looks elsewhere for the rest.
 */
record MirrorFolder(Path root) {
    /** Adds an archive, which is fetched only if it is absent or damaged. */
    void add(Redistributable component, String label, Manifest.Archive archive, Download download) throws IOException {
        Path redist = root.resolve(component.product()).resolve("redist");
        // Only the last name is the server's, and that cannot lead elsewhere.
        String name = archive.address().getPath().replaceFirst("(?s).*/", "").replaceAll("^\\.*|[^\\w.-]", "");
        String relative =
                component.name() + "/" + component.platform() + "/" + (name.isEmpty() ? archive.sha256() : name);
        Path file = redist.resolve(relative);
        Files.createDirectories(file.getParent());
        FileLocks.exclusively(root.resolve(".locks").resolve(archive.sha256()), () -> {
            if (!Files.isRegularFile(file) || !Receipt.sha256(file).equals(archive.sha256())) {
                Path part = file.resolveSibling(archive.sha256() + ".part");
                download.into(part);
                Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
            }
        });
        FileLocks.exclusively(
                root.resolve(".locks").resolve("manifests"),
                () -> list(redist.resolve("redistrib_" + label + ".json"), component, archive, relative));
    }

    private static void list(Path manifest, Redistributable component, Manifest.Archive archive, String relative)
            throws IOException {
        ObjectMapper json = new ObjectMapper();
        ObjectNode content = json.createObjectNode();
        if (Files.exists(manifest)) {
            try {
                content = (ObjectNode) Manifest.parse(manifest.toUri(), Files.readAllBytes(manifest))
                        .content();
            } catch (IOException e) {
                throw new FileSystemException(manifest.toString(), null, "it is no manifest; delete it");
            }
        }
        content.withObjectProperty(component.name())
                .put("license", archive.licence())
                .withObjectProperty(component.platform())
                .putObject("cuda" + component.release())
                .put("relative_path", relative)
                .put("sha256", archive.sha256())
                .put("size", String.valueOf(archive.bytes()));
        CacheFiles.publish(manifest, json.writerWithDefaultPrettyPrinter().writeValueAsBytes(content));
    }

    /** Makes a file whole and checks it, going on from what it holds. */
    interface Download {
        void into(Path part) throws IOException;
    }
}
