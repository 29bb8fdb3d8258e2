package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What runs beside the start must not show, and its failures are silent, so nothing else would notice its loss. */
class ParallelStartTest {
    @TempDir
    Path folder;

    @Test
    void theLauncherFindsTheRuntimesPrelude() {
        Child child = new Child(folder)
                .onStandIn(13)
                .option("-XX:ActiveProcessorCount=2")
                .option("-verbose:class");

        assertThat(child.warpbay("info").succeeded().out()).contains("io.warpbay.runtime.Prelude source:");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16})
    void aMistypedSettingIsWarnedOfOnce(int cores) {
        Child child = new Child(folder)
                .onStandIn(13)
                .option("-XX:ActiveProcessorCount=" + cores)
                .with("WARPBAY_DEVISE", "cpu");

        Child.Result result = child.warpbay("info").succeeded();

        assertThat(result.out()).contains("cuda:0");
        assertThat(result.err()).containsOnlyOnce("unknown setting 'warpbay.devise'");
    }
}
