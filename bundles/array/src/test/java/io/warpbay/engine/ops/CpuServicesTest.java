package io.warpbay.engine.ops;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;

import io.warpbay.testkit.NumPy;
import io.warpbay.testkit.Terms;
import io.warpbay.testkit.TestScopes;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The cases of NVIDIA's libraries, on the services that the CPU has in their place. */
class CpuServicesTest {
    @TestFactory
    Stream<DynamicNode> theyAgreeWithNumPySciPyAndPyTorch() {
        return NumPy.CASES
                .get("gpuGroups")
                .propertyStream()
                .filter(group -> !Set.of("cutensor", "custatevec").contains(group.getKey()))
                .map(group -> dynamicContainer(
                        group.getKey(),
                        NumPy.onEveryDevice(
                                group.getValue(), (scope, each) -> new Terms(scope, TestScopes::service).check(each))));
    }
}
