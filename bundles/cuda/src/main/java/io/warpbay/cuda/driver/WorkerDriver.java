package io.warpbay.cuda.driver;

import io.warpbay.device.CudaException;
import io.warpbay.internal.linker.NativeFunctions;
import io.warpbay.internal.worker.SharedMemory;
import io.warpbay.internal.worker.WorkerProcess;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The functions of a worker's driver for memory that outlives it. They need no preset. The caller holds the device's
 * gate, so the worker stays the same.
 */
public final class WorkerDriver {
    private static final int PINNED = 1;
    private static final int FILE_DESCRIPTOR = 1;
    private static final int ON_DEVICE = 1;
    private static final int READ = 1;
    private static final int READ_WRITE = 3;
    private static final int DEVICE_MAP = 2;
    private static final long NO_FLAGS = 0;
    /** Each part is a call of its own, which stays far within the watchdog's limit. */
    private static final long LONGEST_COPY = 256 << 20;

    private final Supplier<WorkerProcess> workers;
    private final Context context;
    private final int ordinal;

    /** Takes what gives the worker in use. */
    public WorkerDriver(Supplier<WorkerProcess> workers, Context context, int ordinal) {
        this.workers = workers;
        this.context = context;
        this.ordinal = ordinal;
    }

    /** Returns the worker in use. */
    public WorkerProcess worker() {
        return workers.get();
    }

    /** Returns what the sizes and addresses of mappings are multiples of. */
    public long granularity() {
        return get("cuMemGetAllocationGranularity", result -> List.of(result, properties(), 0));
    }

    /** Reserves device addresses: those that are wanted, if they are free. */
    public long reserve(long wanted, long bytes) {
        return get("cuMemAddressReserve", result -> List.of(result, bytes, 0L, wanted, NO_FLAGS));
    }

    /** Ends a reservation. */
    public void unreserve(long address, long bytes) {
        call("cuMemAddressFree", address, bytes);
    }

    /** Allocates device memory, and returns this process's descriptor, which keeps it. */
    public int create(long bytes) {
        long handle = get("cuMemCreate", result -> List.of(result, bytes, properties(), NO_FLAGS));
        try {
            int[] descriptor = new int[1];
            call("cuMemExportToShareableHandle", descriptor, handle, FILE_DESCRIPTOR, NO_FLAGS);
            return worker().take(descriptor[0]);
        } finally {
            call("cuMemRelease", handle);
        }
    }

    /** Maps such memory at reserved addresses. */
    public void map(int descriptor, long address, long bytes, boolean writable) {
        long handle = worker().lend(
                        descriptor,
                        copy -> get(
                                "cuMemImportFromShareableHandle",
                                result -> List.of(result, (long) copy, FILE_DESCRIPTOR)));
        try {
            call("cuMemMap", address, bytes, 0L, handle, NO_FLAGS);
        } finally {
            call("cuMemRelease", handle);
        }
        try {
            call("cuMemSetAccess", address, bytes, new int[] {ON_DEVICE, ordinal, writable ? READ_WRITE : READ}, 1L);
        } catch (CudaException e) {
            unmap(address, bytes);
            throw e;
        }
    }

    /** Ends a mapping that no work uses any more. */
    public void unmap(long address, long bytes) {
        call("cuMemUnmap", address, bytes);
    }

    /** Maps host memory in the worker, at an address if that is free, and returns where. */
    public long mapHost(SharedMemory memory, long wanted, long bytes) {
        WorkerProcess worker = worker();
        return worker.lend(memory.descriptor(), copy -> worker.libc().map(wanted, bytes, copy));
    }

    /** Ends such a mapping. */
    public void unmapHost(long address, long bytes) {
        worker().libc().unmap(address, bytes);
    }

    /** Locks the pages of such a mapping, which the GPU then reaches at the same address. */
    public void pin(long address, long bytes) {
        call("cuMemHostRegister_v2", address, bytes, DEVICE_MAP);
    }

    /** Unlocks them. */
    public void unpin(long address) {
        call("cuMemHostUnregister", address);
    }

    /** Copies between the worker's memory and an idle GPU's, and waits for that. */
    public void copy(long target, long source, long bytes) {
        for (long done = 0; done < bytes; done += LONGEST_COPY) {
            call("cuMemcpy", target + done, source + done, Math.min(LONGEST_COPY, bytes - done));
        }
        call("cuCtxSynchronize");
    }

    /** Returns a {@code CUmemAllocationProp}. */
    private int[] properties() {
        return new int[] {PINNED, FILE_DESCRIPTOR, ON_DEVICE, ordinal, 0, 0, 0, 0};
    }

    private long get(String function, Function<long[], List<Object>> arguments) {
        long[] result = new long[1];
        call(function, arguments.apply(result).toArray());
        return result[0];
    }

    private void call(String function, Object... arguments) {
        NativeFunctions driver = worker().natives().driver();
        context.makeCurrent();
        int status = driver.call(function, arguments);
        if (status != 0) {
            throw new CudaException(
                    function, status, text(driver, "cuGetErrorName", status), text(driver, "cuGetErrorString", status));
        }
    }

    private static String text(NativeFunctions driver, String function, int status) {
        long[] address = new long[1];
        return driver.call(function, status, address) == 0 ? driver.textAt(address[0]) : "an unknown error";
    }
}
