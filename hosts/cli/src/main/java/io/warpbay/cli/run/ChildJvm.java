package io.warpbay.cli.run;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Describes another JVM like this one. */
public final class ChildJvm {
    /** How the properties of the command line's logger begin. A child gets them too. */
    public static final String LOGGER_PROPERTIES = "org.slf4j.simpleLogger.";

    private ChildJvm() {}

    /**
     * Returns the command up to the class path. Agents stay behind, since a second debugger could not have the first
     * one's port.
     */
    public static List<String> command() {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !option.matches("-(agent|javaagent|Xrun).*"))
                .forEach(command::add);
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith(LOGGER_PROPERTIES))
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        return command;
    }
}
