package io.warpbay.cli.run;

import io.warpbay.WarpbayException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** What {@code run} starts: a class, and where that and its libraries are. Closing removes what was compiled for it. */
public record Program(String mainClass, List<String> classPath, Optional<Path> compiled) implements AutoCloseable {
    /** Takes a source file, a jar, or the name of a class on the given class path. */
    public static Program of(Path program, List<String> givenPaths, Writer log) throws IOException {
        List<String> classPath = new ArrayList<>();
        for (String paths : givenPaths) {
            for (String entry : entriesOf(paths)) {
                classPath.addAll(expanded(entry));
            }
        }
        classPath.addAll(entriesOf(System.getProperty("java.class.path")));
        Path file = program.toAbsolutePath().normalize();
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!givenPaths.isEmpty() && SourceVersion.isName(program.toString()) && !name.matches(".*\\.(java|jar)")) {
            return new Program(program.toString(), classPath, Optional.empty());
        }
        if (!Files.isRegularFile(file)) {
            throw new WarpbayException("There is no file " + file + ". Name a .java or a .jar file.");
        }
        if (name.endsWith(".jar")) {
            classPath.add(0, file.toString());
            return new Program(mainClassOf(file), classPath, Optional.empty());
        }
        if (!name.endsWith(".java")) {
            throw new WarpbayException(file + " cannot be run. Name a .java or a .jar file.");
        }
        Path classes = Files.createTempDirectory("warpbay-classes-");
        classPath.add(0, classes.toString());
        try {
            return new Program(Sources.compile(file, classPath, classes, log), classPath, Optional.of(classes));
        } catch (IOException | RuntimeException e) {
            delete(classes);
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        compiled.filter(Files::exists).ifPresent(Program::delete);
    }

    private static List<String> entriesOf(String paths) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(paths)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    /** As for Java itself, a star stands for a folder's jars. */
    private static List<String> expanded(String entry) throws IOException {
        Path path = Path.of(entry.endsWith("*") ? entry.substring(0, entry.length() - 1) : entry)
                .toAbsolutePath();
        if (entry.endsWith("*") ? !Files.isDirectory(path) : !Files.exists(path)) {
            throw new WarpbayException(
                    "The class path names " + path + ", which is not there. Part its entries by " + File.pathSeparator);
        }
        try (Stream<Path> files = entry.endsWith("*")
                ? Files.list(path).filter(file -> file.toString().matches("(?i).*\\.jar"))
                : Stream.of(path)) {
            return files.map(Path::toString).sorted().toList();
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String mainClassOf(Path jar) {
        try (JarFile file = new JarFile(jar.toFile())) {
            return Optional.ofNullable(file.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
                    .map(String::strip)
                    .filter(name -> name.matches("[^-@].*"))
                    .orElseThrow(
                            () -> new WarpbayException(jar + " names no Main-Class. Add one with jar --main-class."));
        } catch (IOException e) {
            throw new WarpbayException(jar + " is no readable jar (" + e.getMessage() + "). Build it again.", e);
        }
    }
}
