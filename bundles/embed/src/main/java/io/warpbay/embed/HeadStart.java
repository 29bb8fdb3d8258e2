package io.warpbay.embed;

import java.lang.management.ManagementFactory;
import java.security.MessageDigest;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;
import javax.xml.parsers.SAXParserFactory;

/** Readies, on other cores, what the start would otherwise wait for. */
final class HeadStart {
    private HeadStart() {}

    static void warmUp() {
        begin(ManagementFactory::getPlatformMBeanServer);
        begin(() -> SAXParserFactory.newDefaultInstance().newSAXParser());
        begin(() -> MessageDigest.getInstance("SHA-256").digest());
        begin(HeadStart::bundleSources);
    }

    /**
     * Finds the jars that carry further bundles. This needs no class of Felix or the API, whose jars may be damaged.
     */
    static List<ServiceLoader.Provider<BundleSource>> bundleSources() {
        return ServiceLoader.load(BundleSource.class, BundleSource.class.getClassLoader()).stream()
                .toList();
    }

    /** Starts the checks of the class path, and returns what waits for them and throws what they found. */
    static Runnable preflight() {
        CompletableFuture<Void> checks = CompletableFuture.runAsync(Preflight::run, HeadStart::onDaemon);
        return () -> {
            try {
                checks.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException found ? found : e;
            }
        };
    }

    /** Nobody asks for the outcome: what fails here fails again where it is needed. */
    private static void begin(Callable<?> work) {
        onDaemon(new FutureTask<>(work));
    }

    /** Runs a part of the start on a thread that does not keep the program from ending. */
    static void onDaemon(Runnable work) {
        Thread thread = new Thread(work, "warpbay-start");
        thread.setDaemon(true);
        thread.start();
    }
}
