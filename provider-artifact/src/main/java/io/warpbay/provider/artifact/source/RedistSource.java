package io.warpbay.provider.artifact.source;

import static java.util.Objects.requireNonNull;

import io.warpbay.provider.artifact.store.Draft;
import io.warpbay.provider.artifact.store.Receipt;
import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import io.warpbay.provider.artifact.transport.Transport;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** NVIDIA's redistributable archives, or a mirror with the same layout below its root. */
record RedistSource(URI root, Transport transport, Manifests manifests) implements Source {
    /** The archive, and about twice its size unpacked. */
    private static final int ROOM_FACTOR = 3;

    @Override
    public void deliver(Redistributable component, Store store) throws IOException {
        Listing found = find(component);
        store.install(component, found.label, draft -> unpack(component, found.archive, draft));
    }

    @Override
    public void copy(Redistributable component, MirrorFolder mirror) throws IOException {
        Listing found = find(component);
        Manifest.Archive archive = found.archive;
        mirror.add(component, found.label, archive, part -> {
            try (DiskReservation reservation = DiskReservation.reserve(
                    requireNonNull(part.getParent()), (double) archive.bytes() - sizeOf(part))) {
                download(component, archive, part);
            }
        });
    }

    @Override
    public String route() {
        return transport.route();
    }

    @Override
    public void close() throws IOException {
        transport.close();
    }

    /** A manifest of a patch release need not have every component for every platform. */
    private Listing find(Redistributable component) throws IOException {
        List<FileNotFoundException> absences = new ArrayList<>();
        for (String label : component.labels()) {
            URI address = root.resolve(component.product() + "/redist/redistrib_" + label + ".json");
            Manifest manifest = null;
            try {
                manifest = manifests.read(address, new Transfers(transport));
                return new Listing(
                        label, manifest.archive(component.name(), component.platform(), component.release()));
            } catch (FileNotFoundException e) {
                // What a manifest lacks says more than that another is absent.
                absences.add(manifest == null ? absences.size() : 0, e);
            }
        }
        throw absences.get(0);
    }

    private void unpack(Redistributable component, Manifest.Archive archive, Draft draft) throws IOException {
        Path part = draft.download(archive.sha256());
        try (DiskReservation reservation =
                DiskReservation.reserve(draft.folder(), ROOM_FACTOR * (double) archive.bytes() - sizeOf(part))) {
            download(component, archive, part);
            try {
                Archives.unpack(part, archive.address().getPath().endsWith(".zip"), draft);
            } finally {
                // It is kept only where a stop, and not the archive or the disk, was the trouble.
                if (!Thread.currentThread().isInterrupted()) {
                    Files.delete(part);
                }
            }
        }
    }

    private void download(Redistributable component, Manifest.Archive archive, Path part) throws IOException {
        try (Progress progress =
                Progress.announce(component, archive.address().toString(), archive.bytes(), archive.licence())) {
            download(archive, part, progress);
        }
    }

    private void download(Manifest.Archive archive, Path part, Progress progress) throws IOException {
        // What an earlier process left may be damaged, so then the checksum gets a second chance.
        for (int chances = Files.exists(part) ? 2 : 1; chances > 0; chances--) {
            new Transfers(transport).download(archive.address(), part, archive.bytes(), progress);
            if (Receipt.sha256(part).equals(archive.sha256())) {
                return;
            }
            Files.delete(part);
        }
        throw new IOException(
                "the SHA-256 checksum of " + archive.address() + " is not the manifest's, so it was discarded");
    }

    private static long sizeOf(Path part) throws IOException {
        return Files.exists(part) ? Files.size(part) : 0;
    }

    /** An archive, and the label of the manifest that lists it. */
    private record Listing(String label, Manifest.Archive archive) {}
}
