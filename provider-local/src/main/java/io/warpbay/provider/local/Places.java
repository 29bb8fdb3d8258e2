package io.warpbay.provider.local;

import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Where toolkits may be: what the environment names first, then the search paths, then the usual folders. */
record Places(FileSystem files, Map<String, String> environment) {
    private static final List<String> VARIABLES =
            List.of("CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "NVHPC_ROOT", "CONDA_PREFIX", "VIRTUAL_ENV");
    private static final List<String> USUAL = List.of(
            "usr/local/cuda",
            "usr/local/cuda-*",
            "opt/cuda",
            "opt/cuda-*",
            "opt/nvidia/hpc_sdk/Linux_*/*",
            "usr/lib/nvidia-cuda-toolkit",
            "usr/lib/cuda",
            "usr/local",
            "usr");

    List<Path> all() {
        Set<Path> places = new LinkedHashSet<>();
        VARIABLES.forEach(name -> places.addAll(paths(name)));
        for (Path folder : paths("PATH")) {
            // Beside a Python there may be NVIDIA's wheels.
            if (Files.exists(folder.resolve("ptxas")) || Files.exists(folder.resolve("python3"))) {
                places.add(folder.resolve("..").normalize());
            }
        }
        places.addAll(paths("LD_LIBRARY_PATH"));
        for (Path home : paths("HOME")) {
            places.add(home.resolve(".local"));
        }
        USUAL.forEach(pattern -> places.addAll(Folders.matching(files.getPath("/"), pattern)));
        return List.copyOf(places);
    }

    private List<Path> paths(String variable) {
        return Pattern.compile(":")
                .splitAsStream(environment.getOrDefault(variable, ""))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(entry -> files.getPath(entry).toAbsolutePath())
                .toList();
    }
}
