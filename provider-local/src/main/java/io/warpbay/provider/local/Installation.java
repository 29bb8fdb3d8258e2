package io.warpbay.provider.local;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The folders of one installed toolkit.
 *
 * @param root the folder that stands for it
 * @param libraryFolders where its libraries are, in the order of search
 * @param includeFolders where its headers are
 */
record Installation(Path root, List<Path> libraryFolders, List<Path> includeFolders) {
    private static final String WHEELS = "lib/python3*/{site,dist}-packages/nvidia";

    /** Returns the toolkits at or in a place: a toolkit, its library folder, an HPC SDK or a Python environment. */
    static List<Installation> under(Path start, String platform) {
        Path place = Folders.real(start);
        List<Installation> found = new ArrayList<>();
        if (Folders.isStub(start)) {
            return found;
        }
        Path root = rootOf(place);
        if (name(root.resolve("..").normalize()).equals("nvidia") && !name(root).matches("cu\\d+")) {
            addWheels(found, root.resolve("..").normalize()); // one part of CUDA 12's wheels
        } else {
            found.add(conventional(root, platform));
        }
        for (Path version : Folders.matching(place, "cuda/[0-9]*")) {
            found.add(conventional(version, platform));
        }
        for (String pattern : List.of(WHEELS, "nvidia")) {
            Folders.matching(place, pattern).forEach(nvidia -> addWheels(found, nvidia));
        }
        if (name(place).equals("nvidia")) {
            addWheels(found, place);
        }
        found.removeIf(installation -> !installation.hasLibraries());
        return found;
    }

    /** Climbs from a library folder to its toolkit. */
    private static Path rootOf(Path place) {
        Path root = place;
        if (name(root).endsWith("-linux-gnu")) {
            root = root.resolve("..").normalize();
        }
        if (name(root).matches("lib(64)?")) {
            root = root.resolve("..").normalize();
        }
        return name(root.resolve("..").normalize()).equals("targets")
                ? root.resolve("../..").normalize()
                : root;
    }

    private static Installation conventional(Path root, String platform) {
        String processor = platform.substring(platform.indexOf('-') + 1);
        String target = "targets/" + (processor.equals("aarch64") ? "{sbsa,aarch64}" : processor) + "-linux";
        // The HPC SDK keeps cuBLAS and its kin in a sibling tree.
        List<Path> trees = List.of(
                root, root.resolve("../../math_libs").resolve(name(root)).normalize());
        List<Path> libraries =
                new ArrayList<>(within(trees, "lib64", "lib", target + "/lib", "lib/" + processor + "-linux-gnu"));
        libraries.add(root);
        return new Installation(
                root,
                libraries,
                within(trees, target + "/include", target + "/include/cccl", "include", "include/cccl"));
    }

    /** CUDA 13's wheels share a folder; CUDA 12's have one each. */
    private static void addWheels(List<Installation> found, Path nvidia) {
        List<Path> parts = new ArrayList<>(Folders.matching(nvidia, "*"));
        for (Path shared : Folders.matching(nvidia, "cu[0-9][0-9]")) {
            found.add(new Installation(
                    shared, within(List.of(shared), "lib"), within(List.of(shared), "include", "include/cccl")));
            parts.remove(shared);
        }
        found.add(new Installation(nvidia, within(parts, "lib"), within(parts, "include")));
    }

    private static List<Path> within(List<Path> trees, String... patterns) {
        return trees.stream()
                .flatMap(tree -> Stream.of(patterns).flatMap(pattern -> Folders.matching(tree, pattern).stream()))
                .map(Folders::real)
                .distinct()
                .toList();
    }

    private static String name(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    /** Returns the entries that match a glob, whether or not they lead to a file. */
    List<Path> entries(String glob) {
        return libraryFolders.stream()
                .flatMap(folder -> Folders.matching(folder, glob).stream())
                .toList();
    }

    private boolean hasLibraries() {
        return !entries("lib{cudart,nvrtc}.so.*").isEmpty();
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
