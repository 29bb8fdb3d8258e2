package io.warpbay.system.hosts;

import java.io.ByteArrayInputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** A plain framework with Warpbay's bundles, the API's too. {@code own} has the content of each of Warpbay's. */
record Container(Framework framework, Map<Bundle, byte[]> own) implements AutoCloseable {
    /** Installs the core bundles, and those of the named optional parts. */
    static Container with(Path lib, String... parts) throws Exception {
        Framework framework = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        Files.createTempDirectory("container").toString(),
                        Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                        "org.slf4j;org.slf4j.spi;version=2.0.17,org.slf4j;org.slf4j.helpers;org.slf4j.spi;org.slf4j.event;version=1.7.36",
                        "felix.resolver.parallelism",
                        "1"));
        framework.start();
        Container container = new Container(framework, new LinkedHashMap<>());
        container.install(lib.resolve("warpbay-api.jar"));
        container.installNested(lib.resolve("warpbay-embed.jar"));
        for (String part : parts) {
            container.installNested(lib.resolve("warpbay-embed-" + part + ".jar"));
        }
        return container;
    }

    Bundle install(Path jar) throws Exception {
        byte[] content = Files.readAllBytes(jar);
        Bundle bundle = framework.getBundleContext().installBundle(jar.toString(), new ByteArrayInputStream(content));
        if (bundle.getSymbolicName().startsWith("io.warpbay")) {
            own.put(bundle, content);
        }
        return bundle;
    }

    void startAll() throws BundleException {
        for (Bundle bundle : framework.getBundleContext().getBundles()) {
            bundle.start();
        }
    }

    @Override
    public void close() throws BundleException {
        framework.stop();
        try {
            framework.waitForStop(0);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private void installNested(Path carrier) throws Exception {
        try (FileSystem jar = FileSystems.newFileSystem(carrier);
                Stream<Path> files = Files.walk(jar.getPath("/"))) {
            for (Path nested : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                install(nested);
            }
        }
    }
}
