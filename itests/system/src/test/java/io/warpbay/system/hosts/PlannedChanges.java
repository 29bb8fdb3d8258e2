package io.warpbay.system.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.array.NDArray;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Swaps between two toolkits with different cuDNNs under load, then suspends and resumes. It takes the number of swaps,
 * the weights' mebibytes, and unless there are no swaps, the toolkits' folders.
 */
public final class PlannedChanges {
    private PlannedChanges() {}

    public static void main(String[] args) throws Exception {
        int swaps = Integer.parseInt(args[0]);
        System.out.println("Idle: " + usedOnCard());
        try (CheckedServer server = new CheckedServer(Long.parseLong(args[1]), swaps > 0)) {
            ToolkitService toolkits = server.warpbay.service(ToolkitService.class);
            float[] values = {1, 2, 3};
            NDArray plain = server.shared.array(values).eval();
            server.awaitAnswers();
            for (int swap = 1; swap <= swaps; swap++) {
                long before = server.worker().pid().orElseThrow();
                long start = System.nanoTime();
                toolkits.swap(Preference.of(Path.of(args[2 + swap % 2])));
                long millis = (System.nanoTime() - start) / 1_000_000;
                server.awaitAnswers();
                Footprint.require(server.worker().pid().orElseThrow() != before, "The worker has stayed");
                System.out.println("Swap " + swap + " took " + millis + " ms: "
                        + cudnnOf(server.worker().pid().orElseThrow()));
            }
            Footprint.require(server.retries.get() == 0, server.retries + " calls have failed");
            System.out.println("No call failed, of " + server.answers + ". Running: " + usedOnCard());

            long start = System.nanoTime();
            toolkits.suspend();
            System.out.println("Suspended in " + (System.nanoTime() - start) / 1_000_000 + " ms");
            Footprint.require(ProcessHandle.current().descendants().findAny().isEmpty(), "A worker is left");
            System.out.println("Suspended: " + usedOnCard());
            start = System.nanoTime();
            toolkits.resume();
            System.out.println("Resumed in " + (System.nanoTime() - start) / 1_000_000 + " ms");
            server.awaitAnswers();
            server.checkWeights();
            Footprint.require(
                    Arrays.equals(plain.toFloatArray(), values)
                            && server.worker().restarts() == 0,
                    server.worker());
            System.out.println("Every array is as it was");
        }
    }

    private static String cudnnOf(long pid) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + pid + "/maps")).stream()
                .filter(line -> line.contains("/libcudnn.so"))
                .map(line -> line.substring(line.indexOf('/')))
                .distinct()
                .toList()
                .toString();
    }

    private static String usedOnCard() throws IOException {
        return System.getenv("STAND_IN_TRACE") != null
                ? "no card"
                : new String(
                                new ProcessBuilder("nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader")
                                        .start()
                                        .getInputStream()
                                        .readAllBytes(),
                                UTF_8)
                        .strip();
    }
}
