package io.warpbay.cpu.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.Erf;
import org.junit.jupiter.api.Test;

class SingleErfTest {
    @Test
    void erfIsOffByLittleMoreThanItsRounding() {
        Random random = new Random(5);
        for (int i = 0; i < 50_000; i++) {
            float x = (float) (random.nextGaussian() * Math.scalb(2.0, i % 2 == 0 ? 0 : -random.nextInt(100)));
            assertThat((double) erf(x)).isCloseTo(Erf.value(x), within(0.51 * Math.ulp((float) Erf.value(x))));
        }
        assertThat(Stream.of(-0f, Float.NaN, Float.NEGATIVE_INFINITY, 4f).map(SingleErfTest::erf))
                .containsExactly(-0f, Float.NaN, -1f, 1f);
    }

    private static float erf(float x) {
        float[] result = new float[1];
        SingleErf.apply(new float[] {x}, new double[1], result, 1);
        return result[0];
    }
}
