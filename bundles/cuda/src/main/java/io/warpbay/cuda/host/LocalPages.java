package io.warpbay.cuda.host;

import io.warpbay.cuda.driver.Context;
import io.warpbay.device.CudaException;
import io.warpbay.device.Device;
import io.warpbay.device.OutOfDeviceMemoryException;
import io.warpbay.internal.memory.Buffers;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Page-locked memory for a GPU in this process. The pages are those of direct buffers, locked afterwards, so a buffer
 * that the program keeps too long is ordinary memory rather than a crash. Older Jetsons and confidential VMs cannot
 * lock such pages, and get the driver's own.
 */
final class LocalPages implements Pages.Source {
    private static final Logger LOG = LoggerFactory.getLogger(LocalPages.class);
    private static final int PAGE = 4096;

    private final Device device;
    private final Context context;
    private volatile boolean canRegister = true;

    LocalPages(Device device, Context context) {
        this.device = device;
        this.context = context;
    }

    @Override
    public Pages allocate(int bytes) {
        Optional<ByteBuffer> own = register(bytes);
        return new Locked(own.orElseGet(() -> allocateFromDriver(bytes)), own.isEmpty());
    }

    private Optional<ByteBuffer> register(int bytes) {
        try {
            Optional<ByteBuffer> pages =
                    canRegister ? Optional.of(Buffers.allocateDirect(device, bytes, PAGE)) : Optional.empty();
            pages.ifPresent(context::pin);
            return pages;
        } catch (CudaException e) {
            if (e.code() != Context.NOT_SUPPORTED) {
                throw e;
            }
            LOG.debug("Handled: {} cannot lock the JVM's pages, so the driver allocates them", device.id());
            canRegister = false;
            return Optional.empty();
        }
    }

    private ByteBuffer allocateFromDriver(int bytes) {
        try {
            return context.allocateHost(bytes);
        } catch (CudaException e) {
            throw e.code() == Context.OUT_OF_MEMORY
                    ? new OutOfDeviceMemoryException(
                            device.id(),
                            bytes,
                            device.memory(),
                            "The driver can lock no more of the host's memory; close host buffers earlier.")
                    : e;
        }
    }

    private final class Locked implements Pages {
        private final ByteBuffer pages;
        private final boolean ofDriver;
        private volatile boolean leftToAliases;

        Locked(ByteBuffer pages, boolean ofDriver) {
            this.pages = pages;
            this.ofDriver = ofDriver;
        }

        @Override
        public ByteBuffer bytes() {
            return pages;
        }

        @Override
        public long address() {
            return context.addressOf(pages);
        }

        @Override
        public ByteBuffer alias() {
            return context.alias(pages);
        }

        @Override
        public void free() {
            if (!ofDriver) {
                context.unpin(pages);
            } else if (!leftToAliases) {
                context.freeHost(pages);
            }
        }

        @Override
        public Runnable outlastFreeing() {
            if (!ofDriver) {
                return pages::clear;
            }
            leftToAliases = true;
            context.retain();
            return () -> {
                try {
                    context.freeHost(pages);
                } finally {
                    context.release();
                }
            };
        }
    }
}
