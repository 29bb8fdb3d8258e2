package io.warpbay.provider.artifact.source;

import io.warpbay.provider.artifact.store.Receipt;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** NVIDIA's redistributable archives, or a mirror with the same layout below its root. */
record RedistSource(URI root, Http http) implements Source {
    /** The archive, and about twice its size unpacked. */
    private static final int ROOM_FACTOR = 3;

    @Override
    public void deliver(Redistributable component, Store store) throws IOException {
        Manifest.Archive archive =
                manifest(component).archive(component.name(), component.platform(), component.release());
        store.install(component, draft -> {
            Path part = draft.download(archive.sha256());
            long present = Files.exists(part) ? Files.size(part) : 0;
            try (Room room = Room.reserve(draft.folder(), ROOM_FACTOR * (double) archive.bytes() - present)) {
                try (Progress progress = Progress.announce(
                        component, archive.address().toString(), archive.bytes(), archive.licence())) {
                    download(archive, part, progress);
                }
                try {
                    Archives.unpack(part, archive.address().getPath().endsWith(".zip"), draft);
                } finally {
                    // It is kept only where a stop, and not the archive or the disk, was the trouble.
                    if (!Thread.currentThread().isInterrupted()) {
                        Files.delete(part);
                    }
                }
            }
        });
    }

    private Manifest manifest(Redistributable component) throws IOException {
        List<URI> addresses = component.labels().stream()
                .map(label -> root.resolve(component.product() + "/redist/redistrib_" + label + ".json"))
                .toList();
        for (URI address : addresses) {
            Optional<byte[]> json = http.read(address, Manifest.LIMIT + 1);
            if (json.isPresent()) {
                return Manifest.parse(address, json.get());
            }
        }
        throw new FileNotFoundException("there is no " + addresses.get(0));
    }

    private void download(Manifest.Archive archive, Path part, Progress progress) throws IOException {
        // What an earlier process left may be damaged, so then the checksum gets a second chance.
        for (int chances = Files.exists(part) ? 2 : 1; chances > 0; chances--) {
            http.download(archive.address(), part, archive.bytes(), progress);
            if (Receipt.sha256(part).equals(archive.sha256())) {
                return;
            }
            Files.delete(part);
        }
        throw new IOException(
                "the SHA-256 checksum of " + archive.address() + " is not the manifest's, so it was discarded");
    }
}
