package io.warpbay.devices.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import com.fasterxml.jackson.databind.JsonNode;
import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Scope;
import io.warpbay.blas.Blas;
import io.warpbay.device.DeviceKind;
import io.warpbay.devices.Machine;
import io.warpbay.embed.Warpbay;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class NumPyCasesTest {
    @TestFactory
    Stream<DynamicNode> resultsAreNumPys() {
        return NumPy.CASES
                .get("groups")
                .propertyStream()
                .map(group -> dynamicContainer(
                        group.getKey(),
                        NumPy.onEveryDevice(group.getValue(), (scope, each) -> new Terms(scope).check(each))));
    }

    @TestFactory
    Stream<DynamicNode> theLibrariesAgreeWithNumPySciPyAndPyTorch() {
        return NumPy.CASES
                .get("gpuGroups")
                .propertyStream()
                .map(group -> dynamicContainer(
                        group.getKey(),
                        NumPy.on(
                                Stream.of(DeviceKind.CUDA),
                                group.getValue(),
                                (scope, each) -> new Terms(scope).check(each))));
    }

    @Test
    void typesHaveNumPysLimitsAndCasts() {
        List<DType> types = NumPy.CASES
                .get("types")
                .valueStream()
                .map(each -> NumPy.dtype(each.get("name")))
                .toList();
        for (JsonNode facts : NumPy.CASES.get("types")) {
            DType type = NumPy.dtype(facts.get("name"));
            assertThat(types.stream().filter(type::canCast))
                    .containsExactlyElementsOf(
                            facts.get("castsTo").valueStream().map(NumPy::dtype).toList());
            if (facts.has("finfo")) {
                assertThat(List.of(
                                type.finfo().eps(),
                                type.finfo().max(),
                                type.finfo().smallestNormal()))
                        .isEqualTo(facts.get("finfo")
                                .valueStream()
                                .map(JsonNode::asDouble)
                                .toList());
            } else if (facts.has("iinfo")) {
                assertThat(List.of(type.iinfo().min(), type.iinfo().max()))
                        .isEqualTo(facts.get("iinfo")
                                .valueStream()
                                .map(JsonNode::bigIntegerValue)
                                .toList());
            }
        }
    }

    @Test
    void theGpusOwnKernelMultipliesWithoutCublas() {
        Machine.device(DeviceKind.CUDA);
        try (Warpbay warpbay = Warpbay.start(Map.of("warpbay.libraries.disabled", "cublas", "warpbay.device", "cuda"));
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            assertThatThrownBy(() -> warpbay.service(Blas.class)).hasMessageContaining("own tiled kernel");
            Stream.of("products", "complex_arrays", "einsums")
                    .forEach(group -> NumPy.CASES.get("groups").get(group).forEach(new Terms(scope)::check));
        }
    }
}
