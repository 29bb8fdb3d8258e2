package io.warpbay.internal.loader;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** An operating system and processor that Warpbay has native bindings for. */
public enum Platform {
    /** Linux on AMD64. */
    LINUX_X86_64("linux-x86_64", "linux-x86-64", 62);

    private final String presetName;
    private final String jnaName;
    private final int elfMachine;

    Platform(String presetName, String jnaName, int elfMachine) {
        this.presetName = presetName;
        this.jnaName = jnaName;
        this.elfMachine = elfMachine;
    }

    /** Returns this machine's name, such as {@code linux-x86_64}, whether it is supported or not. */
    public static String currentName() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return (system.startsWith("windows") ? "windows" : system.replace(" ", "")) + "-"
                + System.getProperty("os.arch").replace("amd64", "x86_64");
    }

    static Optional<Platform> current() {
        return Arrays.stream(values())
                .filter(each -> each.presetName.equals(currentName()))
                .findFirst();
    }

    String presetName() {
        return presetName;
    }

    String jnaName() {
        return jnaName;
    }

    int elfMachine() {
        return elfMachine;
    }
}
