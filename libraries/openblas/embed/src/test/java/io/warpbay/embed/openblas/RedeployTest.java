package io.warpbay.embed.openblas;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class RedeployTest {
    @Test
    void eachStartUsesTheOneLibraryAndLeavesNoClassLoader(@TempDir Path home) throws Exception {
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        for (int start = 0; start < 3; start++) {
            loaders.add(computeOnce(home));
        }

        try (Stream<String> maps = Files.lines(Path.of("/proc/self/maps"))) {
            assertThat(maps.filter(line -> line.contains("libopenblas"))
                            .map(line -> line.substring(line.indexOf('/')))
                            .distinct())
                    .singleElement()
                    .asString()
                    .contains(home.toString());
        }
        for (int wait = 0; wait < 100 && loaders.stream().anyMatch(loader -> loader.get() != null); wait++) {
            Thread.sleep(100);
            System.gc();
        }
        assertThat(loaders).allMatch(loader -> loader.get() == null);
    }

    /** Returns the CPU bundle's loader, which any other bundle of its framework would keep. */
    private static WeakReference<ClassLoader> computeOnce(Path home) {
        try (Warpbay warpbay = Warpbay.start(Map.of("warpbay.device", "cpu", "warpbay.home", home.toString()));
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray ones = scope.ones(DType.FLOAT32, 200, 200);
            assertThat(ones.matmul(ones).min().toDouble()).isEqualTo(200);
            assertThat(scope.eye(DType.FLOAT32, 200, 200).solve(ones).min().toDouble())
                    .isEqualTo(1);
            assertThat(Thread.getAllStackTraces().keySet())
                    .anyMatch(thread -> thread.getName().equals("warpbay-openblas"));
            return new WeakReference<>(scope.device().getClass().getClassLoader());
        }
    }
}
