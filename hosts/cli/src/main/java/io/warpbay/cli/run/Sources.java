package io.warpbay.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import io.warpbay.WarpbayException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a program's main file, and the files that it needs from the tree of packages in which that lies. */
final class Sources {
    private Sources() {}

    /** Returns the name of the main file's first class. The compiler's messages go to {@code log}. */
    static String compile(Path main, List<String> classPath, Path classes, Writer log) throws IOException {
        JavaCompiler compiler = Optional.ofNullable(ToolProvider.getSystemJavaCompiler())
                .orElseThrow(() -> new WarpbayException("This Java has no compiler. Use a JDK, or name a jar."));
        // As with Java's own launcher, the file's name need not be its class's.
        List<JavaFileObject> source = List.of(new SimpleJavaFileObject(main.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
                return new String(Files.readAllBytes(main), UTF_8);
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return kind == Kind.SOURCE && !simpleName.endsWith("-info");
            }
        });
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            CompilationUnitTree unit = ((JavacTask)
                            compiler.getTask(Writer.nullWriter(), files, null, List.of("-proc:none"), null, source))
                    .parse()
                    .iterator()
                    .next();
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            files.setLocationFromPaths(
                    StandardLocation.SOURCE_PATH, rootOf(main, prefix).stream().toList());
            files.setLocationFromPaths(
                    StandardLocation.CLASS_PATH,
                    classPath.stream().map(Path::of).toList());
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
            if (!compiler.getTask(log, files, null, List.of("-proc:none", "-g", "-Xprefer:source"), null, source)
                    .call()) {
                throw new WarpbayException(main + " does not compile. Mend what the compiler reports above.");
            }
            return prefix
                    + unit.getTypeDecls().stream()
                            .flatMap(type ->
                                    type instanceof ClassTree tree ? Stream.of(tree.getSimpleName()) : Stream.empty())
                            .findFirst()
                            .orElseThrow(
                                    () -> new WarpbayException(main + " has no class. Write one with a main method."));
        }
    }

    /** A file outside its package's folder stands alone, and so does one in a module, which would change the rules. */
    private static Optional<Path> rootOf(Path main, String prefix) {
        Path root = requireNonNull(main.getParent());
        List<String> names = Pattern.compile("\\.")
                .splitAsStream(prefix)
                .filter(name -> !name.isEmpty())
                .toList();
        for (int i = names.size() - 1; i >= 0; i--) {
            if (!root.endsWith(names.get(i))) {
                return Optional.empty();
            }
            root = requireNonNull(root.getParent());
        }
        return Optional.of(root).filter(folder -> !Files.exists(folder.resolve("module-info.java")));
    }
}
