package io.warpbay.models.onnx;

import static io.warpbay.testing.ArrayAssertions.assertAllClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.models.onnx.format.ModelReader;
import io.warpbay.models.onnx.format.Tensor;
import io.warpbay.models.onnx.run.LoadedModel;
import io.warpbay.onnx.Model;
import io.warpbay.onnx.Precision;
import io.warpbay.onnx.UnsupportedModelException;
import io.warpbay.testkit.NumPy;
import io.warpbay.testkit.TestScopes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.tukaani.xz.XZInputStream;

/** ONNX's own cases, which {@code -Donnx.tests} names as an archive. Each passes, or is refused at load. */
class NodeTestsTest {
    private static final Path TESTS = Path.of(System.getProperty(
            "onnx.tests", System.getProperty("checkout") + "/../shared/data/onnx-node-tests.tar.xz"));

    @TestFactory
    Stream<DynamicNode> eachPassesOrIsRefusedAtLoad() throws IOException {
        assumeTrue(Files.exists(TESTS), "ONNX's node tests are not here");
        Map<String, Map<String, byte[]>> cases = read();
        List<String> supported = new ArrayList<>();
        for (Map.Entry<String, Map<String, byte[]>> each : cases.entrySet()) {
            if (LoadedModel.describe(ModelReader.read(each.getValue().get("model.onnx")))
                    .unsupported()
                    .isEmpty()) {
                supported.add(each.getKey());
            }
        }
        System.out.println(supported.size() + " of " + cases.size() + " node tests are supported");
        assertThat(supported).hasSizeGreaterThanOrEqualTo(1100);
        return TestScopes.kinds()
                .map(kind -> dynamicContainer(
                        "on " + kind,
                        cases.keySet().stream()
                                .filter(name -> NumPy.isInShare(name.hashCode()))
                                .map(name -> dynamicTest(
                                        name,
                                        () -> assertThat(passes(kind, cases.get(name)))
                                                .isEqualTo(supported.contains(name))))));
    }

    private static boolean passes(DeviceKind kind, Map<String, byte[]> files) throws IOException {
        try (Scope scope = TestScopes.open(kind);
                Model model = TestModels.load(scope, files.get("model.onnx"), Precision.EXACT)) {
            Map<String, NDArray> inputs = new HashMap<>();
            for (int i = 0; i < model.info().inputs().size(); i++) {
                inputs.put(
                        model.info().inputs().get(i).name(),
                        Tensor.parse(files.get("input_" + i + ".pb")).load(scope, Optional.empty()));
            }
            // The second run is compiled.
            for (int run = 0; run < 2; run++) {
                List<NDArray> outputs = List.copyOf(model.run(inputs).values());
                for (int i = 0; i < outputs.size(); i++) {
                    NDArray expected =
                            Tensor.parse(files.get("output_" + i + ".pb")).load(scope, Optional.empty());
                    assertThat(outputs.get(i).dtype()).isEqualTo(expected.dtype());
                    assertAllClose(
                            outputs.get(i),
                            expected,
                            !expected.dtype().isFloating() ? 0 : expected.dtype() == DType.BFLOAT16 ? 0x1p-6 : 1e-3,
                            1e-7);
                }
            }
            return true;
        } catch (UnsupportedModelException refused) {
            return false;
        }
    }

    private static Map<String, Map<String, byte[]>> read() throws IOException {
        Map<String, Map<String, byte[]>> cases = new TreeMap<>();
        try (TarArchiveInputStream archive =
                new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(Files.newInputStream(TESTS))))) {
            for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Path path = Path.of(entry.getName());
                if (entry.isFile() && path.getNameCount() > 2) {
                    cases.computeIfAbsent(path.getName(1).toString(), unused -> new HashMap<>())
                            .putIfAbsent(path.getFileName().toString(), archive.readAllBytes());
                }
            }
        }
        return cases;
    }
}
