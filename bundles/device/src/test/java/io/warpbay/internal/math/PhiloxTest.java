package io.warpbay.internal.math;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PhiloxTest {
    /** The known answers that its authors publish with Random123. */
    @Test
    void givesThePublishedBits() {
        assertThat(Philox.bits(0, 0)).isEqualTo(0x6cd10df2_ff1dae59L);
        assertThat(Philox.bits(-1, -1)).isEqualTo(0xab4fd7ad_2c3f628bL);
        assertThat(Philox.bits(0x85a308d3_243f6a88L, 0x13198a2e)).isEqualTo(0xf62a4c12_dd7ce038L);
    }
}
