package io.warpbay.cuda.memory;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.driver.WorkerDriver;
import io.warpbay.internal.worker.Libc;
import io.warpbay.internal.worker.SharedMemory;
import io.warpbay.internal.worker.WorkerProcess;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One allocation on a GPU. This process keeps it by a descriptor, or its values in host memory while the GPU is let go,
 * and each worker maps it at the same address.
 */
final class Segment {
    private static final Logger LOG = LoggerFactory.getLogger(Segment.class);
    private static final int NONE = -1;

    final long address;
    final long bytes;
    private final boolean writable;
    private final WorkerDriver driver;
    private final AddressSpace addresses;
    private final Libc libc;
    private int descriptor = NONE;
    private @Nullable WorkerProcess mappedIn;
    private @Nullable SharedMemory saved;

    /** Allocates at least so many bytes. */
    Segment(WorkerDriver driver, AddressSpace addresses, long leastBytes, boolean writable) {
        this.driver = driver;
        this.addresses = addresses;
        this.writable = writable;
        libc = driver.worker().hostLibc();
        bytes = addresses.roundUp(leastBytes);
        address = addresses.take(bytes);
        try {
            attach(List.of());
        } catch (RuntimeException e) {
            destroy();
            throw e;
        }
    }

    /** Maps it in a new worker, with the saved values of some parts if it has been let go. */
    void attach(List<FreeRanges.Range> parts) {
        if (descriptor == NONE) {
            descriptor = driver.create(bytes);
            if (saved != null) {
                withMapped(
                        saved,
                        host -> write(alias -> parts.forEach(part -> driver.copy(
                                alias + part.start() - address, host + part.start() - address, part.bytes()))));
            }
        }
        driver.map(descriptor, address, bytes, writable);
        mappedIn = driver.worker();
    }

    /** Maps it once more, to be written at the address that {@code writer} gets. That must wait for its work. */
    void write(LongConsumer writer) {
        long alias = driver.reserve(0, bytes);
        try {
            driver.map(descriptor, alias, bytes, true);
            try {
                writer.accept(alias);
            } finally {
                driver.unmap(alias, bytes);
            }
        } finally {
            driver.unreserve(alias, bytes);
        }
    }

    /** Copies some parts to host memory. */
    void save(List<FreeRanges.Range> parts) {
        saved = new SharedMemory(libc, bytes);
        withMapped(
                saved,
                host -> parts.forEach(part -> driver.copy(host + part.start() - address, part.start(), part.bytes())));
    }

    /** Leaves the memory to its mappings. */
    void letGo() {
        if (descriptor != NONE) {
            libc.close(descriptor);
            descriptor = NONE;
        }
    }

    void discardSaved() {
        if (saved != null) {
            saved.close();
            saved = null;
        }
    }

    /** Frees it, whatever has become of the worker. */
    void destroy() {
        try {
            if (driver.worker().equals(mappedIn)) {
                driver.unmap(address, bytes);
            }
        } catch (WarpbayException e) {
            LOG.debug("Handled: the mapping ends with its worker", e);
        }
        letGo();
        discardSaved();
        addresses.giveBack(address, bytes);
    }

    private void withMapped(SharedMemory memory, LongConsumer user) {
        long host = driver.mapHost(memory, 0, bytes);
        try {
            user.accept(host);
        } finally {
            driver.unmapHost(host, bytes);
        }
    }
}
