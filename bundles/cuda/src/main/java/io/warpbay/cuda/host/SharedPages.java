package io.warpbay.cuda.host;

import io.warpbay.cuda.driver.WorkerDriver;
import io.warpbay.cuda.memory.AddressSpace;
import io.warpbay.internal.worker.SharedMemory;
import io.warpbay.internal.worker.WorkerProcess;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Page-locked memory for a GPU in a worker. This process owns the pages, and each worker maps them at the same address.
 */
public final class SharedPages implements Pages.Source {
    private final WorkerDriver driver;
    private final AddressSpace addresses;
    private final Set<Shared> all = ConcurrentHashMap.newKeySet();

    /** Starts without any memory. */
    public SharedPages(WorkerDriver driver, int ordinal) {
        this.driver = driver;
        addresses = AddressSpace.forHostMemory(ordinal);
    }

    @Override
    public Pages allocate(int bytes) {
        Shared pages = new Shared(new SharedMemory(driver.worker().hostLibc(), bytes), bytes);
        try {
            pages.attach();
        } catch (RuntimeException e) {
            pages.free();
            throw e;
        }
        all.add(pages);
        return pages;
    }

    /** Locks all in a new worker. */
    public void attach() {
        all.forEach(Shared::attach);
    }

    private final class Shared implements Pages {
        private final SharedMemory memory;
        private final ByteBuffer pages;
        private final long address;
        private @Nullable WorkerProcess lockedIn;
        private volatile boolean leftToAliases;

        Shared(SharedMemory memory, int bytes) {
            this.memory = memory;
            pages = memory.map();
            address = addresses.take(bytes);
        }

        @Override
        public ByteBuffer bytes() {
            return pages;
        }

        @Override
        public long address() {
            return address;
        }

        @Override
        public ByteBuffer alias() {
            return memory.map();
        }

        @Override
        public void free() {
            all.remove(this);
            try {
                if (driver.worker().equals(lockedIn)) {
                    driver.unpin(address);
                    driver.unmapHost(address, pages.capacity());
                }
            } finally {
                // Otherwise the pages would stay until the collector has found this process's mapping.
                if (!leftToAliases) {
                    memory.discard();
                }
                memory.close();
                addresses.giveBack(address, pages.capacity());
            }
        }

        @Override
        public Runnable outlastFreeing() {
            leftToAliases = true;
            return () -> {};
        }

        void attach() {
            long given = driver.mapHost(memory, address, pages.capacity());
            try {
                AddressSpace.checkGiven(address, given);
                driver.pin(address, pages.capacity());
            } catch (RuntimeException e) {
                driver.unmapHost(given, pages.capacity());
                throw e;
            }
            lockedIn = driver.worker();
        }
    }
}
