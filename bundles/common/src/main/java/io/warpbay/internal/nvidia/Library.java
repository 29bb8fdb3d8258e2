package io.warpbay.internal.nvidia;

import io.warpbay.CudaVersion;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** NVIDIA's libraries: what their files are called, what they need, and which archive they come in. */
public enum Library {
    CUDART("cuda", "cuda_cudart", List.of(), "cudart"),
    NVRTC("cuda", "cuda_nvrtc", List.of(), "nvrtc-builtins", "nvrtc"),
    NVJITLINK("cuda", "libnvjitlink", List.of(), "nvJitLink"),
    CUBLAS("cuda", "libcublas", List.of(), "cublasLt", "cublas"),
    CUSPARSE("cuda", "libcusparse", List.of("nvjitlink"), "cusparse"),
    CUSOLVER("cuda", "libcusolver", List.of("cusparse", "cublas"), "cusolverMg", "cusolver"),
    CUFFT("cuda", "libcufft", List.of("nvjitlink", "nvrtc"), "cufft"),
    CURAND("cuda", "libcurand", List.of(), "curand"),
    CUDNN(
            "cudnn",
            "cudnn",
            List.of("nvrtc", "cublas"),
            "cudnn_graph",
            "cudnn_ops",
            "cudnn_cnn",
            "cudnn_adv",
            "cudnn_heuristic",
            "cudnn_engines_precompiled",
            "cudnn_engines_runtime_compiled",
            "cudnn"),
    CUTENSOR("cutensor", "libcutensor", List.of("cublas"), "cutensor"),
    CUSTATEVEC("cuquantum", "cuquantum", List.of("cublas"), "custatevec"),
    CUTENSORNET("cuquantum", "cuquantum", List.of("cutensor", "cusolver"), "cutensornet");

    private static final int FIRST_WITH_NVJITLINK = 12;
    private static final Map<String, Library> BY_NAME =
            Stream.of(values()).collect(Collectors.toMap(Library::toString, library -> library));

    private final String product;
    private final String component;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> needs;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> parts;

    Library(String product, String component, List<String> needs, String... parts) {
        this.product = product;
        this.component = component;
        this.needs = needs;
        this.parts = List.of(parts);
    }

    /** Returns the library with a name such as {@code cublas}. */
    public static Optional<Library> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    /** Returns the product whose manifests list it. */
    public String product() {
        return product;
    }

    /** Returns its key in those manifests. */
    public String component() {
        return component;
    }

    /** Tells whether it is released apart from the toolkit, with one file name for several CUDA majors. */
    public boolean isSeparate() {
        return !product.equals("cuda");
    }

    /** Returns the stems of the files that it cannot do without, in load order. */
    public List<String> parts() {
        return parts;
    }

    /** Returns all that it needs, directly or not, and then itself. */
    public List<Library> withNeeds(CudaVersion toolkit) {
        return Stream.concat(
                        needs.stream().flatMap(name -> named(name).orElseThrow().withNeeds(toolkit).stream()),
                        Stream.of(this))
                .filter(library -> library != NVJITLINK || library == this || toolkit.major() >= FIRST_WITH_NVJITLINK)
                .distinct()
                .toList();
    }

    /** Returns how the names of its files begin their version: the N of {@code libcublas.so.N}. */
    public int number(int cudaMajor) {
        return switch (this) {
            case CUDART, NVRTC, NVJITLINK, CUBLAS -> cudaMajor;
            case CUSPARSE -> cudaMajor == 13 ? 12 : cudaMajor;
            case CUSOLVER -> cudaMajor >= 12 ? cudaMajor - 1 : cudaMajor;
            case CUFFT -> Math.max(10, cudaMajor - 1);
            case CURAND -> 10;
            case CUDNN -> 9;
            case CUTENSOR, CUTENSORNET -> 2;
            case CUSTATEVEC -> 1;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
