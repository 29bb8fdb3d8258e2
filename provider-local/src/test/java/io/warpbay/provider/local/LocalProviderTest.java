package io.warpbay.provider.local;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.warpbay.toolkit.ToolkitOffer;
import io.warpbay.toolkit.ToolkitRequest;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LocalProviderTest {
    private static final String SITE = "/venv/lib/python3.12/site-packages/";

    private final FileSystem files = Jimfs.newFileSystem(Configuration.unix());

    @Test
    void aToolkitIsOfferedOnceHoweverManyPathsLeadToIt() throws IOException {
        String lib = "/usr/local/cuda-12.4/targets/x86_64-linux/lib/";
        create(
                lib,
                "libcudart.so.12.4.127",
                "libnvrtc.so.12",
                "libnvrtc-builtins.so.12.1",
                "libnvrtc-builtins.so.12.4",
                "libcublas.so.12",
                "libcublasLt.so.12");
        link(lib + "libcudart.so.12", "libcudart.so.12.4.127");
        link("/usr/local/cuda", "cuda-12.4");
        List<ToolkitOffer> offers = offers(Map.of("CUDA_HOME", "/usr/local/cuda/", "LD_LIBRARY_PATH", ":" + lib));
        assertThat(summaries(offers)).containsExactly("12.4 /usr/local/cuda-12.4 [cublas, cudart, nvrtc] []");
        assertThat(offers.get(0).files("nvrtc"))
                .map(Path::toString)
                .containsExactly(lib + "libnvrtc-builtins.so.12.4", lib + "libnvrtc.so.12");
    }

    @Test
    void bothGenerationsOfWheelsAreFoundApart() throws IOException {
        create(SITE + "nvidia/cu13/lib/", "libcudart.so.13", "libnvrtc.so.13", "libnvrtc-builtins.so.13.0");
        create(SITE + "nvidia/cuda_runtime/lib/", "libcudart.so.12");
        create(SITE + "nvidia/cuda_nvrtc/lib/", "libnvrtc.so.12", "libnvrtc-builtins.so.12.8");
        assertThat(summaries(offers(Map.of("VIRTUAL_ENV", "/venv"))))
                .containsExactly(
                        "13.0 " + SITE + "nvidia/cu13 [cudart, nvrtc] []",
                        "12.8 " + SITE + "nvidia [cudart, nvrtc] []");
    }

    @Test
    void distributionsCondaAndTheHpcSdkAreFound() throws IOException {
        String sdk = "/opt/nvidia/hpc_sdk/Linux_x86_64/25.1/";
        create("/usr/lib/x86_64-linux-gnu/", "libcudart.so.12.0.146", "libnvrtc.so.12", "libnvrtc-builtins.so.12.0");
        create(
                "/conda/targets/x86_64-linux/lib/",
                "libcudart.so.13.1.80",
                "libnvrtc.so.13",
                "libnvrtc-builtins.so.13.1");
        create(sdk + "cuda/12.6/lib64/", "libcudart.so.12.6.77", "libnvrtc.so.12", "libnvrtc-builtins.so.12.6");
        create(sdk + "math_libs/12.6/lib64/", "libcublas.so.12", "libcublasLt.so.12");
        assertThat(summaries(offers(Map.of("CONDA_PREFIX", "/conda"))))
                .containsExactly(
                        "13.1 /conda [cudart, nvrtc] []",
                        "12.6 " + sdk + "cuda/12.6 [cublas, cudart, nvrtc] []",
                        "12.0 /usr [cudart, nvrtc] []");
    }

    @Test
    void whatIsWrongWithAToolkitIsSaid() throws IOException {
        create("/opt/cuda-a/lib64/", "libcudart.so.12.4.1", "libnvrtc.so.11.2", "libnvrtc-builtins.so.12.4");
        create("/opt/cuda-b/lib64/", "libcudart.so.12.4.1", "libnvrtc-builtins.so.12.4");
        link("/opt/cuda-b/lib64/libnvrtc.so.12", "gone");
        create("/opt/cuda-c/lib64/", "libcudart.so.12.4.1", "libnvrtc-builtins.so.12.4", "stubs/libnvrtc.so");
        link("/opt/cuda-c/lib64/libnvrtc.so.12", "stubs/libnvrtc.so");
        assertThat(summaries(offers(Map.of())))
                .satisfiesExactly(
                        a -> assertThat(a).contains("mixes versions"),
                        b -> assertThat(b).contains("leads nowhere"),
                        c -> assertThat(c).contains("link-time stub"));
    }

    private List<ToolkitOffer> offers(Map<String, String> environment) {
        return new LocalProvider(files, environment).offers(new ToolkitRequest() {
            @Override
            public String platform() {
                return "linux-x86_64";
            }

            @Override
            public Optional<String> setting(String key) {
                return Optional.empty();
            }
        });
    }

    private static List<String> summaries(List<ToolkitOffer> offers) {
        return offers.stream()
                .map(offer -> offer.version().orElseThrow() + " " + offer.root() + " " + offer.libraries() + " "
                        + offer.problems())
                .toList();
    }

    private void create(String folder, String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(files.getPath(folder, name).getParent());
            Files.createFile(files.getPath(folder, name));
        }
    }

    private void link(String from, String to) throws IOException {
        Files.createSymbolicLink(files.getPath(from), files.getPath(to));
    }
}
