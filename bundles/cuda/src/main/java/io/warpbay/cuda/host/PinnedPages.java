package io.warpbay.cuda.host;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.driver.Context;
import io.warpbay.cuda.stream.OrderedMemory;
import io.warpbay.cuda.stream.StreamPosition;
import io.warpbay.device.Device;
import io.warpbay.internal.cuda.Gate;
import io.warpbay.internal.memory.HostMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A GPU's page-locked host memory, and the work that uses it. */
public final class PinnedPages {
    private static final Logger LOG = LoggerFactory.getLogger(PinnedPages.class);

    private final Pages.Source source;
    private final Gate gate;
    /** Keeps the collector from freeing pages that are locked. */
    private final Set<Pinned> locked = ConcurrentHashMap.newKeySet();

    /** Starts without any memory, which is shared if the GPU is in a worker. */
    public PinnedPages(Device device, Context context, Gate gate, @Nullable SharedPages shared) {
        this.source = shared != null ? shared : new LocalPages(device, context);
        this.gate = gate;
    }

    /** Allocates and locks zeroed memory. */
    public Pinned allocate(int bytes) {
        Pinned memory = new Pinned(source.allocate(Math.max(1, bytes)), bytes);
        locked.add(memory);
        return memory;
    }

    /** Unlocks everything, in use or not. */
    public void destroy() {
        List.copyOf(locked).forEach(Pinned::free);
    }

    /** One locked buffer. */
    public final class Pinned extends OrderedMemory implements HostMemory {
        final Pages pages;
        private final int size;

        private Pinned(Pages pages, int size) {
            super(pages.address(), null);
            this.pages = pages;
            this.size = size;
        }

        @Override
        public ByteBuffer bytes() {
            gate.waitIfOpen(() -> uses().forEach(StreamPosition::await));
            return pages.bytes().slice(0, size).order(ByteOrder.nativeOrder());
        }

        @Override
        public boolean needsCollection() {
            return true;
        }

        /** The driver waits for all running kernels here. */
        @Override
        public void free() {
            gate.runIfOpen(() -> {
                if (locked.contains(this)) {
                    attempt(() -> uses().forEach(StreamPosition::awaitUninterruptibly));
                    attempt(pages::free);
                    locked.remove(this);
                }
            });
        }

        /** As {@link #bytes()}, whatever happens. */
        ByteBuffer bytesUninterruptibly() {
            uses().forEach(StreamPosition::awaitUninterruptibly);
            return pages.bytes().slice(0, size).order(ByteOrder.nativeOrder());
        }

        boolean isIdle() {
            return uses().stream().allMatch(StreamPosition::isReached);
        }

        private static void attempt(Runnable step) {
            try {
                step.run();
            } catch (WarpbayException e) {
                LOG.debug("Handled: a GPU that has failed does not unlock host memory", e);
            }
        }
    }
}
