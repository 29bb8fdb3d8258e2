package io.warpbay.system.hosts;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** What a process holds, after a collection. */
record Footprint(long threads, long libraries, long residentMebibytes) {
    static Footprint now() throws IOException, InterruptedException {
        System.gc();
        Thread.sleep(300);
        String status = Files.readString(Path.of("/proc/self/status"));
        return new Footprint(
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !thread.getName()
                                .matches("http-nio.*exec.*|Keep-Alive.*|warpbay-(cpu|copy|worker-.*)|process reaper.*"))
                        .count(),
                Files.readAllLines(Path.of("/proc/self/maps")).stream()
                        .filter(line -> line.contains(".so"))
                        .map(line -> line.substring(line.indexOf('/')))
                        .distinct()
                        .count(),
                Long.parseLong(status.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1")) >> 10);
    }

    static void require(boolean holds, Object otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    /** The stand-in driver computes nothing, so with it only the device is looked at. */
    static void requireResult(String answer) {
        require(
                System.getenv("STAND_IN_TRACE") != null
                        ? answer.startsWith("cuda:0 [")
                        : answer.equals("cuda:0 [14.0, 20.0, 30.0, 44.0]"),
                answer);
    }

    static void requireCollected(List<WeakReference<ClassLoader>> loaders) throws InterruptedException {
        for (int attempt = 0; attempt < 20 && loaders.stream().anyMatch(each -> each.get() != null); attempt++) {
            System.gc();
            Thread.sleep(100);
        }
        List<Integer> alive = IntStream.range(0, loaders.size())
                .filter(i -> loaders.get(i).get() != null)
                .boxed()
                .toList();
        require(alive.isEmpty(), "These class loaders were not collected: " + alive);
    }

    void requireNoMoreThan(Footprint first) {
        require(ProcessHandle.current().children().count() <= 2, "There is more than a worker and a spare");
        System.out.println("After the first round " + first + ", at the end " + this);
        require(threads <= first.threads && libraries <= first.libraries, "It grew from " + first + " to " + this);
    }
}
