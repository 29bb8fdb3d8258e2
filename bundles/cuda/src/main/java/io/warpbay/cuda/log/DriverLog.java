package io.warpbay.cuda.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.device.CudaException;
import io.warpbay.internal.linker.NativeFunctions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The driver's ring of its last hundred lines, which is always on. */
public record DriverLog(Supplier<NativeFunctions> drivers) {
    private static final String DUMP = "cuLogsDumpToMemory";
    private static final int MOST_BYTES = 25_600;
    private static final Pattern LINE = Pattern.compile("(?m)^\\[[^]]*]\\[(\\d+)]\\[CUDA]\\[.] *(.*)$");
    private static final String RETURNING = "Returning ";
    /** It sorts before the numbers of the other threads. */
    private static final String OWN = "";

    /**
     * Returns the lines of a failure that this thread has just had. Each failure's lines end in one that names its
     * status, which tells them from earlier ones'.
     */
    public List<String> of(CudaException failure) {
        NativeFunctions driver = drivers.get();
        byte[] text = new byte[MOST_BYTES + 1];
        long[] length = {MOST_BYTES};
        if (!driver.has(DUMP) || driver.call(DUMP, 0L, text, length, 0) != 0) {
            return List.of();
        }
        Set<String> ids = driver.idsOfThisThread();
        Map<String, List<String>> byThread = LINE.matcher(new String(text, 0, (int) length[0], UTF_8))
                .results()
                .collect(Collectors.groupingBy(
                        line -> ids.contains(line.group(1)) ? OWN : line.group(1),
                        TreeMap::new,
                        Collectors.mapping(line -> line.group(2).strip(), Collectors.toList())));
        // In a worker, another thread may have made the call that failed.
        return byThread.values().stream()
                .map(lines -> among(lines, failure))
                .filter(lines -> !lines.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<String> among(List<String> own, CudaException failure) {
        int end = own.size();
        while (end > 0
                && !(own.get(end - 1).startsWith(RETURNING + failure.code() + " ")
                        && own.get(end - 1).contains(" from " + failure.call()))) {
            end--;
        }
        int start = Math.max(0, end - 1);
        while (start > 0 && !own.get(start - 1).startsWith(RETURNING)) {
            start--;
        }
        return own.subList(start, end);
    }
}
