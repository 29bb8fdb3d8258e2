package io.warpbay.system.hosts;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.DeviceRestartException;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.kernel.Grid;
import io.warpbay.kernel.Kernel;
import io.warpbay.report.Report;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Ends a server's worker by bad addresses, kills and endless kernels. It takes their number, and the weights'
 * mebibytes.
 */
public final class Faults {
    private static final String SOURCE = """
        __global__ void k(int* x, long long at, bool endless) {
          while (endless && *(volatile int*)x == 0) {}
          x[at] = 1;
        }""";

    private Faults() {}

    public static void main(String[] args) throws Exception {
        System.setProperty("warpbay.watchdog.seconds", System.getProperty("warpbay.watchdog.seconds", "2"));
        int count = Integer.parseInt(args[0]);
        try (CheckedServer server = new CheckedServer(Long.parseLong(args[1]), false)) {
            Kernel faulty = server.warpbay.service(CudaKernels.class).compile(SOURCE, "k");
            long[] millis = new long[count];
            List<long[]> memory = new ArrayList<>();
            for (int fault = 0; fault < count; fault++) {
                server.awaitAnswers();
                Thread.sleep(Long.getLong("pause.millis", 0));
                if (fault == count / 5 || fault == count - 1) {
                    memory.add(memoryOf(server));
                }
                millis[fault] = survive(
                        server, faulty, fault % 10 == 2 ? Kind.ENDLESS : fault % 2 == 0 ? Kind.BAD_ADDRESS : Kind.KILL);
            }
            server.checkWeights();
            server.worker().recent().stream()
                    .map(Report.Restart::cause)
                    .distinct()
                    .forEach(System.out::println);
            Footprint.require(server.worker().restarts() == count, server.worker());
            System.out.println(Arrays.toString(millis));
            Arrays.sort(millis);
            System.out.println(
                    count + " faults, " + server.answers + " right answers, " + server.retries + " retries; back in "
                            + millis[count / 2] + " ms in the median, and " + millis[count - 1] + " at most");
            memory.forEach(each -> System.out.println(
                    "MiB of heap, resident here, resident in the worker, and on the GPU; descriptors: "
                            + Arrays.toString(each)));
            Footprint.require(
                    memory.get(1)[0] < memory.get(0)[0] + 8 && memory.get(1)[4] < memory.get(0)[4] + 40, "It grows");
        }
    }

    /** Returns the milliseconds from the first failed call to the next right answer. */
    private static long survive(CheckedServer server, Kernel faulty, Kind kind) throws InterruptedException {
        server.firstFailure.set(0);
        server.firstAnswer.set(0);
        long before = server.worker().restarts();
        try (Scope scope = server.arrays.openScope(StreamPolicy.OWN)) {
            NDArray x = scope.array(new int[1]).eval();
            Footprint.require(
                    fails(() -> {
                        if (kind == Kind.KILL) {
                            ProcessHandle.of(server.worker().pid().orElseThrow())
                                    .orElseThrow()
                                    .destroyForcibly();
                        } else {
                            faulty.launch(Grid.of(1, 1), x, kind == Kind.ENDLESS ? 0L : 1L << 36, kind == Kind.ENDLESS);
                        }
                        while (true) {
                            x.toIntArray();
                        }
                    }),
                    kind);
            server.firstFailure.compareAndSet(0, System.nanoTime());
            server.await(() -> server.firstAnswer.get() != 0 && server.worker().restarts() > before);
            Footprint.require(fails(x::toIntArray), "A lost array was read");
        }
        return (server.firstAnswer.get() - server.firstFailure.get()) / 1_000_000;
    }

    private static boolean fails(Runnable call) {
        try {
            call.run();
            return false;
        } catch (DeviceRestartException e) {
            return true;
        }
    }

    private static long[] memoryOf(CheckedServer server) throws Exception {
        long own = Footprint.now().residentMebibytes();
        String worker =
                Files.readString(Path.of("/proc/" + server.worker().pid().orElseThrow() + "/status"));
        return new long[] {
            ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum()
                    >> 20,
            own,
            Long.parseLong(worker.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1")) >> 10,
            (server.shared.device().totalBytes()
                            - server.shared.device().memory().freeBytes())
                    >> 20,
            new File("/proc/self/fd").list().length
        };
    }

    private enum Kind {
        BAD_ADDRESS,
        KILL,
        ENDLESS
    }
}
