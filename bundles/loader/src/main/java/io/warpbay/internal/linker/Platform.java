package io.warpbay.internal.linker;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** An operating system and processor that Warpbay has native bindings for. */
public enum Platform {
    /** Linux on AMD64. */
    LINUX_X86_64("linux-x86_64", "linux-x86_64", "linux-x86-64"),
    /** Linux on Arm servers and Jetsons. */
    LINUX_AARCH64("linux-aarch64", "linux-arm64", "linux-aarch64"),
    /** Windows on AMD64. */
    WINDOWS_X86_64("windows-x86_64", "windows-x86_64", "win32-x86-64");

    private final String id;
    private final String presetName;
    private final String jnaName;

    Platform(String id, String presetName, String jnaName) {
        this.id = id;
        this.presetName = presetName;
        this.jnaName = jnaName;
    }

    /** Returns this machine's name, such as {@code linux-x86_64}, whether it is supported or not. */
    public static String currentName() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return (system.startsWith("windows") ? "windows" : system.replace(" ", "")) + "-"
                + System.getProperty("os.arch").replace("amd64", "x86_64");
    }

    /** Tells whether this machine's operating system is Windows. */
    public static boolean runsOnWindows() {
        return currentName().startsWith("windows");
    }

    /** Returns the platform of this name, if it is supported. */
    public static Optional<Platform> named(String name) {
        return Arrays.stream(values()).filter(each -> each.id.equals(name)).findFirst();
    }

    @Override
    public String toString() {
        return id;
    }

    public boolean isWindows() {
        return this == WINDOWS_X86_64;
    }

    /** Returns the name that JavaCPP has for it. */
    public String presetName() {
        return presetName;
    }

    public String glue(String library) {
        return "org/bytedeco/cuda/" + presetName + "/" + fileName("jni" + library);
    }

    public String jnaDispatch() {
        return "com/sun/jna/" + jnaName + "/" + fileName("jnidispatch");
    }

    private String fileName(String stem) {
        return isWindows() ? stem + ".dll" : "lib" + stem + ".so";
    }
}
