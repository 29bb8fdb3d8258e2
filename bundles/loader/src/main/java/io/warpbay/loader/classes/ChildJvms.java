package io.warpbay.loader.classes;

import static java.util.stream.Collectors.joining;

import io.warpbay.internal.host.CacheFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Starts small programs of Warpbay's on this JVM's own Java. */
public final class ChildJvms {
    private ChildJvms() {}

    /** Copies some of this bundle's classes to a folder below another, and returns that. */
    public static Path publish(Path parent, String name, List<String> classes) throws IOException {
        byte[][] code = new byte[classes.size()][];
        for (int i = 0; i < code.length; i++) {
            code[i] = Payload.read(fileOf(classes.get(i)));
        }
        Path folder = parent.resolve(name + "-" + Long.toHexString(Payload.fingerprint(code)));
        for (int i = 0; i < code.length; i++) {
            CacheFiles.publish(folder.resolve(fileOf(classes.get(i))), code[i]);
        }
        return folder;
    }

    /** Returns the command for a JVM that leaves no file behind. */
    public static ProcessBuilder command(
            List<String> options, List<Path> classPath, String main, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:-CreateCoredumpOnCrash",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                classPath.stream().map(Path::toString).collect(joining(File.pathSeparator))));
        command.addAll(options);
        command.add(main);
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        // Those could bring in agents, or a heap that is not to be had twice.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
