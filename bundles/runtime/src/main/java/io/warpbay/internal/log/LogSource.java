package io.warpbay.internal.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Who writes messages, how they are to be had, and the variables that make it write them itself. */
public enum LogSource {
    CORE("core", Dialect.OWN, "", ""),
    DRIVER("core", Dialect.DRIVER, "", "CUDA_LOG_FILE"),
    CUBLAS("cublas", Dialect.CUBLAS, "CUBLAS_LOGINFO_DBG=1", "CUBLAS_LOGDEST_DBG"),
    CUBLASLT("cublas", "cublasLt"),
    CUDNN("cudnn", Dialect.CUDNN, "CUDNN_LOGLEVEL_DBG=3", "CUDNN_LOGDEST_DBG"),
    CUSPARSE("cusparse", "cusparse"),
    CUSOLVER("cusolver", "cusolverDn"),
    CUTENSOR("cutensor", "cutensor"),
    CUSTATEVEC("custatevec", "custatevec"),
    CUTENSORNET("cutensornet", "cutensornet"),
    CUFFT("cufft", Dialect.NONE, "", ""),
    CURAND("curand", Dialect.NONE, "", ""),
    NVML("nvml", Dialect.NONE, "", "");

    private final String switchName;
    private final Dialect dialect;
    private final String prefix;
    private final String levelSetting;
    private final String fileVariable;

    LogSource(String switchName, Dialect dialect, String levelSetting, String fileVariable) {
        this(switchName, dialect, "", levelSetting, fileVariable);
    }

    LogSource(String switchName, String prefix) {
        this(
                switchName,
                Dialect.FAMILY,
                prefix,
                prefix.toUpperCase(Locale.ROOT) + "_LOG_LEVEL=5",
                prefix.toUpperCase(Locale.ROOT) + "_LOG_FILE");
    }

    LogSource(String switchName, Dialect dialect, String prefix, String levelSetting, String fileVariable) {
        this.switchName = switchName;
        this.dialect = dialect;
        this.prefix = prefix;
        this.levelSetting = levelSetting;
        this.fileVariable = fileVariable;
    }

    /** Returns the names of all switches. */
    public static List<String> switches() {
        return Stream.of(values())
                .map(source -> source.switchName)
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns the sources behind a switch, or behind {@code all}. */
    public static List<LogSource> behind(String name) {
        String normal = name.strip().toLowerCase(Locale.ROOT);
        List<LogSource> sources = Stream.of(values())
                .filter(source -> normal.equals("all") || source.switchName.equals(normal))
                .toList();
        if (sources.isEmpty()) {
            throw new IllegalArgumentException("There is no log switch '" + name.replaceAll("\\p{Cntrl}", "?")
                    + "'; there are all, " + String.join(", ", switches()));
        }
        return sources;
    }

    /** Returns how its callback is installed. */
    public Dialect dialect() {
        return dialect;
    }

    /** Returns what the names of its functions begin with, in the family. */
    public String prefix() {
        return prefix;
    }

    /** Returns the variables with which it writes everything to a file in a folder, or else to standard error. */
    public SortedMap<String, String> environment(Optional<Path> folder, boolean windows) {
        SortedMap<String, String> variables = new TreeMap<>();
        if (!levelSetting.isEmpty()) {
            variables.put(levelSetting.replaceAll("=.*", ""), levelSetting.replaceAll(".*=", ""));
        }
        // The family takes only paths: it would make a file called stderr.
        String console = dialect != Dialect.FAMILY ? "stderr" : windows ? this + ".log" : "/dev/stderr";
        if (!fileVariable.isEmpty()) {
            variables.put(
                    fileVariable,
                    folder.map(each ->
                                    each.toAbsolutePath().resolve(this + ".log").toString())
                            .orElse(console));
        }
        return variables;
    }

    /** Returns one of those variables that the user has set. */
    public Optional<String> claimedBy() {
        return Stream.concat(
                        environment(Optional.empty(), false).keySet().stream(),
                        Stream.of(fileVariable.replace("_LOG_FILE", "_LOG_MASK")))
                .filter(name -> !Objects.toString(System.getenv(name), "").isEmpty())
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * The ways in which NVIDIA's libraries hand out messages. The family is cuBLASLt and those that copy its interface.
     */
    public enum Dialect {
        OWN,
        DRIVER,
        CUBLAS,
        CUDNN,
        FAMILY,
        NONE
    }
}
