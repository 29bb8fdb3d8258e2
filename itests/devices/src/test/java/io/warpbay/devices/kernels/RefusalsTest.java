package io.warpbay.devices.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.examples.GridKernels;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.kernel.KernelCompilationException;
import io.warpbay.testkit.TestScopes;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("not-emulated")
class RefusalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Object o = new Object();                                # the allocation of a java.lang.Object
            x[0] = "text".length();                                 # a string
            x[0] = ("" + x[1]).length();                            # a string
            x[0] = t.hashCode();                                    # the virtual call of
            x[0] = x.clone()[0];                                    # the virtual call of
            run(t, x);                                              # the recursion of run
            x[0] = mutable;                                         # the field Bad.mutable
            mutable = 1;                                            # the field Bad.mutable
            x[0] = TABLE[0];                                        # the field Bad.TABLE
            int[] y = new int[x[0]];                                # length is no constant
            int[] y = new int[1025];                                # from 0 to 1024
            int[][] y = new int[2][2];                              # array of objects or of arrays
            int[] y = null;                                         # null
            Runnable r = () -> {};                                  # a lambda
            x[0] = (int) System.nanoTime();                         # the call of System.nanoTime
            x[0] = new java.util.Random(1).nextInt();               # Use GridThread
            StringBuilder text = new StringBuilder();               # holds a StringBuilder
            String s = ""; while (x[0] > 0) s += x[0]--;            # not printed where it is made
            System.out.println(x);                                  # is made of an object
            record Row(int[] values) {} new Row(x);                 # the allocation of a Bad$1Row
            Integer boxed = x[0]; x[1] = boxed;                     # the virtual call of Integer.intValue
            throw new IllegalStateException();                      # IllegalStateException
            try { x[0] /= x[1]; } catch (ArithmeticException e) {}  # a try
            synchronized (x) { x[0]++; }                            # synchronized
            assert x[0] > 0;                                        # an assert
            x[0] = same(x)[0];                                      # returns a int[]
            if (x[0] > 0) t.sharedInts(4);                          # before any branch
            do { t.sharedInts(4); } while (x[0] > 0);               # before any branch
            t.sharedDoubles(6145);                                  # more than 49152 bytes
            count(t, new int[1]);                                   # an atomic on a local array
            for (int[] a = x; a[0] < 5; ) { int[] b = {1}; b[0] += a[0]; a = b; } # keeps the one before
            """)
    void theConstructIsNamedWithFileAndLine(String statement, String construct, @TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("Bad.java"), """
                import io.warpbay.kernel.GridThread;
                class Bad {
                  static int mutable; static final int[] TABLE = {1};
                  static int[] same(int[] x) { return x; }
                  static void count(GridThread t, int[] x) { t.atomicAdd(x, 0, 1); }
                  static void run(GridThread t, int[] x) {
                    x[1] = 0;
                    %s
                  }
                }""".formatted(statement));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                file.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            assertThatThrownBy(() -> TestScopes.service(JavaKernels.class).compile(loader.loadClass("Bad"), "run"))
                    .isInstanceOf(KernelCompilationException.class)
                    .hasMessageContainingAll("'Bad.run'", "Bad.java:8: ", construct);
        }
    }

    @Test
    void onlyAKernelsMethodIsTaken() {
        assertThatThrownBy(() -> TestScopes.service(JavaKernels.class).compile(GridKernels.class, "tiles"))
                .hasMessageContaining("exactly one method static void GridKernels.tiles(GridThread, ...)");
    }
}
