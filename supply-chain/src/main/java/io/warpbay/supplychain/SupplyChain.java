package io.warpbay.supplychain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cyclonedx.exception.GeneratorException;

/** Writes {@code NAME.cdx.json} and {@code NAME-notices.txt} for what a module packs. */
public final class SupplyChain {
    private SupplyChain() {}

    /** Takes the module's name and version, Maven's local repository, the folder to list, and the one to write to. */
    public static void main(String[] args) throws IOException, GeneratorException {
        Artifact product = new Artifact(Artifact.OWN_GROUP, args[0], args[1], "");
        Licences licences = new Licences();
        List<Part> parts =
                new Inventory(new Origins(Path.of(args[2]), licences.groups()), licences).of(Path.of(args[3]));
        Path output = Files.createDirectories(Path.of(args[4]));
        Files.writeString(output.resolve(product.name() + ".cdx.json"), BillOfMaterials.of(product, parts));
        Files.writeString(output.resolve(product.name() + "-notices.txt"), Notices.of(product, parts));
    }
}
