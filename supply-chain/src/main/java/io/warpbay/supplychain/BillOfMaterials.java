package io.warpbay.supplychain;

import java.util.List;
import org.cyclonedx.Version;
import org.cyclonedx.exception.GeneratorException;
import org.cyclonedx.generators.BomGeneratorFactory;
import org.cyclonedx.model.Bom;
import org.cyclonedx.model.Component;
import org.cyclonedx.model.Hash;
import org.cyclonedx.model.LicenseChoice;
import org.cyclonedx.model.Metadata;
import org.cyclonedx.model.license.Expression;

/** Writes CycloneDX. It has no time and no serial number, so that two builds give the same bytes. */
final class BillOfMaterials {
    private BillOfMaterials() {}

    static String of(Artifact product, List<Part> parts) throws GeneratorException {
        Metadata metadata = new Metadata();
        metadata.setTimestamp(null);
        metadata.setComponent(component(product, product.purl()));
        Bom bom = new Bom();
        bom.setMetadata(metadata);
        bom.setComponents(parts.stream().map(BillOfMaterials::component).toList());
        return BomGeneratorFactory.createJson(Version.VERSION_16, bom).toJsonString();
    }

    private static Component component(Part part) {
        Component component = component(part.artifact(), part.path());
        if (!Part.isJar(part.path())) {
            component.setName(Part.fileNameOf(part.path()));
        }
        component.addHash(new Hash(Hash.Algorithm.SHA_256, part.sha256()));
        part.terms().ifPresent(terms -> {
            LicenseChoice licence = new LicenseChoice();
            licence.setExpression(new Expression(terms.expression()));
            component.setLicenses(licence);
        });
        part.parts().forEach(nested -> component.addComponent(component(nested)));
        return component;
    }

    private static Component component(Artifact artifact, String reference) {
        Component component = new Component();
        component.setType(Component.Type.LIBRARY);
        component.setBomRef(reference);
        component.setGroup(artifact.group());
        component.setName(artifact.name());
        component.setVersion(artifact.version());
        component.setPurl(artifact.purl());
        return component;
    }
}
