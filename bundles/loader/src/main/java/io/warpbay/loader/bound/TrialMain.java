package io.warpbay.loader.bound;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The child process that tries a driver. Its class path holds only this class and JNA. */
public final class TrialMain {
    private static final int RTLD_LAZY = 1;
    private static final int CAPABILITY_MAJOR = 75;
    private static final int CAPABILITY_MINOR = 76;

    private TrialMain() {}

    /** Loads the files, of which the last is the driver, and prints its status, its level and each GPU's capability. */
    public static void main(String[] files) throws IOException {
        List<NativeLibrary> loaded = Stream.of(files)
                .map(file -> NativeLibrary.getInstance(file, Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY)))
                .toList();
        NativeLibrary driver = loaded.get(loaded.size() - 1);
        int[] level = new int[1];
        int[] count = new int[1];
        int status = call(
                driver,
                call(driver, call(driver, 0, "cuInit", 0), "cuDriverGetVersion", level),
                "cuDeviceGetCount",
                count);
        StringBuilder gpus = new StringBuilder();
        for (int ordinal = 0; ordinal < count[0]; ordinal++) {
            int[] device = new int[1];
            int[] major = new int[1];
            int[] minor = new int[1];
            status = call(driver, status, "cuDeviceGet", device, ordinal);
            status = call(driver, status, "cuDeviceGetAttribute", major, CAPABILITY_MAJOR, device[0]);
            status = call(driver, status, "cuDeviceGetAttribute", minor, CAPABILITY_MINOR, device[0]);
            gpus.append(' ').append(major[0]).append('.').append(minor[0]);
        }
        try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
            out.write(("\ndriver " + status + " " + level[0] + gpus + "\n").getBytes(UTF_8));
        } finally {
            Reference.reachabilityFence(loaded);
        }
    }

    private static int call(NativeLibrary driver, int statusSoFar, String function, Object... arguments) {
        return statusSoFar != 0 ? statusSoFar : driver.getFunction(function).invokeInt(arguments);
    }
}
