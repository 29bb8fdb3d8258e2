package io.warpbay.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.toolkit.ToolkitOffer;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LibraryDownloadsTest {
    /** An action takes its publication's lock, under which another thread asks about the same download. */
    @Test
    @Timeout(60)
    void anActionRunsWithoutTheLockOfItsDownload() throws InterruptedException {
        ToolkitOffer offer = (ToolkitOffer) Proxy.newProxyInstance(
                ToolkitOffer.class.getClassLoader(),
                new Class<?>[] {ToolkitOffer.class},
                (proxy, method, arguments) -> method.getName().equals("needsDownload") ? true : null);
        LibraryDownloads downloads = new LibraryDownloads(offer, new Settings(List.of()));
        AtomicInteger ran = new AtomicInteger();
        CountDownLatch firstDone = new CountDownLatch(1);
        Runnable action = () -> {
            // On another thread, as that one would.
            CompletableFuture.runAsync(
                            () -> downloads.expect("cublas", ran::incrementAndGet), task -> new Thread(task).start())
                    .orTimeout(20, TimeUnit.SECONDS)
                    .join();
            firstDone.countDown();
        };
        downloads.expect("cublas", action);
        // The library is there before its actions have run, so waiting for it would not do.
        assertThat(firstDone.await(30, TimeUnit.SECONDS)).isTrue();
        downloads.expect("cublas", action);
        assertThat(ran).hasValue(2);
    }
}
