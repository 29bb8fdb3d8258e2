package io.warpbay.provider.jetson;

import io.warpbay.CudaVersion;
import io.warpbay.toolkit.Machine;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A generation of Jetson's software.
 *
 * @param firstL4t its first release of Linux for Tegra
 * @param builds the platform of its builds, as NVIDIA's manifests name it
 * @param toolkits the CUDA releases that are built for it
 * @param compat the release whose forward-compatibility driver goes with its kernel
 */
record JetPack(int firstL4t, String builds, Predicate<CudaVersion> toolkits, Optional<CudaVersion> compat) {
    private static final String JETSON = "linux-aarch64";

    /** JetPack 7, 6, 5 and 4. From CUDA 13 on, Jetsons share the builds for Arm servers, but never their driver. */
    private static final List<JetPack> NEWEST_FIRST = List.of(
            new JetPack(38, "linux-sbsa", release -> release.major() >= 13, Optional.empty()),
            new JetPack(36, JETSON, JetPack::hasJetsonBuild, Optional.of(new CudaVersion(12, 9))),
            new JetPack(35, JETSON, JetPack::hasJetsonBuild, Optional.of(new CudaVersion(12, 2))),
            new JetPack(0, JETSON, new CudaVersion(10, 2)::equals, Optional.empty()));

    static Optional<JetPack> of(Machine machine) {
        return NEWEST_FIRST.stream()
                .filter(each -> machine.platform().equals(JETSON)
                        && each.firstL4t <= machine.l4t().orElse(-1))
                .findFirst();
    }

    private static boolean hasJetsonBuild(CudaVersion release) {
        return release.toString().matches("11\\.8|12\\.[^3]");
    }
}
