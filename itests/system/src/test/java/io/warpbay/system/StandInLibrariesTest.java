package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.blas.Blas;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceService;
import io.warpbay.embed.Warpbay;
import io.warpbay.monitor.GpuMonitor;
import io.warpbay.quantum.StateVectors;
import io.warpbay.quantum.TensorNetworks;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import io.warpbay.tensor.Tensors;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;

/** The call sequences of the libraries without a preset, against stand-ins that check them and compute in plain C. */
class StandInLibrariesTest {
    private static Running start() {
        return Running.start(
                Map.of("warpbay.toolkit.path", StandIn.completeToolkit().toString()));
    }

    @OnStandIn
    void cutensorTakesViewsAsTheyLieAndPlansEachFormOnce() {
        try (Running running = start()) {
            Tensors tensors = running.warpbay().service(Tensors.class);
            NDArray a = running.scope().array(new float[] {1, 2, 3, 4, 5, 6}).reshape(2, 3);
            NDArray b = running.scope()
                    .array(new double[] {9, 1, 9, 2, 9, 3, 9, 4})
                    .slice(Index.from(1).by(2))
                    .reshape(2, 2);
            Trace trace = Trace.of(() -> {
                for (int round = 0; round < 2; round++) {
                    assertThat(tensors.contract(a, "ik", a.transpose(), "kj", "ji")
                                    .toFloatArray())
                            .containsExactly(14, 32, 32, 77);
                    assertThat(tensors.permute(a, "ij", "ji").toFloatArray()).containsExactly(1, 4, 2, 5, 3, 6);
                    assertThat(Stream.of(Tensors.Operator.values())
                                    .map(operator -> tensors.reduce(operator, b, "ij", "j")
                                            .toDoubleArray()))
                            .containsExactly(
                                    new double[] {4, 6}, new double[] {3, 8}, new double[] {1, 2}, new double[] {3, 4});
                }
            });
            assertThat(trace.count("cutensorCreatePlan")).isEqualTo(6);
            assertThat(trace.count("cuLaunchKernel")).isZero();
            assertThatThrownBy(() -> tensors.contract(a, "ij", a, "jk", "ik")).hasMessageContaining("lengths 3 and 2");
            assertThatThrownBy(() -> tensors.permute(a, "ij", "ii")).hasMessageContaining("modes once");
        }
    }

    @OnStandIn
    void einsumUsesCutensorWhileThatIsActiveAndThenMatmul() {
        try (Running running = start()) {
            NDArray a = running.scope().array(new float[] {1, 2, 3, 4}).reshape(2, 2);
            assertThat(running.scope().einsum("ij,jk,kl", a, a, a).toFloatArray())
                    .containsExactly(37, 54, 81, 118);
            Tensors tensors = running.warpbay().service(Tensors.class);
            running.warpbay().service(ToolkitService.class).swap(Preference.of(StandIn.toolkit(12)));
            assertThat(Trace.of(() -> running.scope().einsum("ij,jk", a, a)).functions())
                    .contains("cublasGemmStridedBatchedEx_64")
                    .doesNotContain("cutensorContract");
            assertThatThrownBy(() -> tensors.permute(a, "ij", "ji"))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("It lacks libcutensor.so.2");
        }
    }

    @OnStandIn
    void thePlansThatWereUsedLastStayAndTheOthersAreDestroyed() {
        try (Running running = start()) {
            Tensors tensors = running.warpbay().service(Tensors.class);
            NDArray values = running.scope().array(new float[400]);
            Trace trace = Trace.of(() -> LongStream.range(3, 303)
                    .forEach(length -> LongStream.of(2, length)
                            .forEach(each ->
                                    tensors.reduce(Tensors.Operator.SUM, values.slice(Index.to(each)), "i", ""))));
            assertThat(trace.count("cutensorCreatePlan")).isEqualTo(301);
            assertThat(trace.count("cutensorDestroyPlan")).isEqualTo(301 - 128);
        }
    }

    @OnStandIn
    void custatevecEntanglesSamplesAndCollapses() {
        try (Running running = start()) {
            StateVectors qubits = running.warpbay().service(StateVectors.class);
            Scope scope = running.scope();
            NDArray state = complex(scope, 1, 0, 0, 0, 0, 0, 0, 0);
            qubits.apply(state, complex(scope, 0.6, -0.8, 0.8, 0.6).reshape(2, 2), new int[] {1});
            qubits.apply(state, complex(scope, 0, 1, 1, 0).reshape(2, 2), new int[] {2}, 1);
            assertThat(realParts(state)).containsExactly(0.6, 0, 0, 0, 0, 0, 0.8, 0);
            assertThat(qubits.expectation(state, complex(scope, 1, 0, 0, -1).reshape(2, 2), 2))
                    .isBetween(-0.280001, -0.279999);
            long[] outcomes = qubits.sample(state, new Random(1), 1000, 2, 0, 1);
            assertThat(outcomes).containsOnly(0b000, 0b101);
            assertThat(LongStream.of(outcomes).filter(outcome -> outcome == 0).count())
                    .isBetween(290L, 430L);
            assertThat(qubits.measure(state, () -> -1L, 0, 1)).isEqualTo(0b10);
            assertThat(realParts(state)).containsExactly(0, 0, 0, 0, 0, 0, 1, 0);
            assertThatThrownBy(() -> qubits.apply(state, state, new int[] {1}, 1))
                    .hasMessageContaining("different numbers from 0 to 2");
            assertThatThrownBy(() -> qubits.expectation(state, state, 0))
                    .hasMessageContaining("has 2 rows and columns");
            assertThatThrownBy(() -> qubits.measure(state.slice(Index.to(6)), new Random(), 0))
                    .hasMessageContaining("power of two");
        }
    }

    @OnStandIn
    void aHandleWithMemoryOfItsOwnOrdersTheStreamsThatUseIt() {
        try (Running running = start();
                Scope first = running.scope().openScope(StreamPolicy.OWN);
                Scope second = running.scope().openScope(StreamPolicy.OWN)) {
            StateVectors qubits = running.warpbay().service(StateVectors.class);
            NDArray one = complex(first, 1, 0);
            NDArray other = complex(second, 1, 0);
            qubits.measure(one, new Random(1), 0);
            assertThat(Trace.of(() -> qubits.measure(other, new Random(1), 0)).functions())
                    .containsSubsequence("cuStreamWaitEvent", "custatevecBatchMeasure");
        }
    }

    @OnStandIn
    void nvmlReadsAGpuWithoutStartingItAndCutensornetTellsItsVersion() {
        try (Running running = start()) {
            assertThat(running.warpbay().service(TensorNetworks.class).version())
                    .isEqualTo("2.9.1");
        }
        try (Warpbay warpbay = Warpbay.start()) {
            Trace trace = Trace.of(() -> assertThat(warpbay.service(GpuMonitor.class)
                            .read(warpbay.service(DeviceService.class).defaultDevice()))
                    .isEqualTo(new GpuMonitor.Reading(
                            OptionalInt.of(70),
                            OptionalInt.of(20),
                            OptionalLong.of(300),
                            OptionalLong.of(1000),
                            OptionalInt.of(55),
                            OptionalDouble.empty())));
            assertThat(trace.creations()).isEmpty();
        }
    }

    private static NDArray complex(Scope scope, double... realParts) {
        ByteBuffer bytes = ByteBuffer.allocate(16 * realParts.length);
        DoubleStream.of(realParts).forEach(part -> bytes.putDouble(part).putDouble(0));
        return scope.empty(DType.COMPLEX128, realParts.length).copyFrom(bytes.flip());
    }

    private static double[] realParts(NDArray state) {
        ByteBuffer bytes = ByteBuffer.allocate(16 * (int) state.size());
        state.copyTo(bytes);
        return IntStream.range(0, (int) state.size())
                .mapToDouble(i -> bytes.getDouble(16 * i) + 0.0)
                .toArray();
    }

    @OnStandIn({"STAND_IN_GPUS=9.0:1024 9.0:1024", "STAND_IN_FAILURES=cuLaunchKernelEx 700 1 1"})
    void aLibrarysServiceNoLongerListsAFailedGpu() throws Exception {
        try (Running running = Running.start()) {
            ServiceReference<?>[] services = FrameworkUtil.getBundle(
                            running.scope().getClass())
                    .getBundleContext()
                    .getAllServiceReferences(Blas.class.getName(), "(warpbay.device.id=cuda:1)");
            assertThat((String[]) services[0].getProperty(Device.ID)).containsExactly("cuda:0", "cuda:1");

            assertThatThrownBy(running::work).hasMessageContaining("cuda:0 has failed");

            for (int wait = 0; wait < 200 && ((String[]) services[0].getProperty(Device.ID)).length > 1; wait++) {
                Thread.sleep(50);
            }
            assertThat((String[]) services[0].getProperty(Device.ID)).containsExactly("cuda:1");
        }
    }
}
