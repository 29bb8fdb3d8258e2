package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.warpbay.array.DType;
import io.warpbay.array.ElementwiseFunctions;
import io.warpbay.array.Groups;
import io.warpbay.array.Index;
import io.warpbay.array.LinearAlgebraException;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.devices.samples.EverydayKernels;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.profile.Profile;
import io.warpbay.profile.Profiler;
import io.warpbay.standin.StandIn;
import io.warpbay.standin.Trace;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Tag;

/** Compiles each template with the real NVRTC, from toolkits that have no headers, for old and new GPUs. */
class KernelTemplatesTest {
    @OnStandIn("WARPBAY_LIBRARIES_DISABLED=cublas")
    void withOneType() {
        try (Running running = Running.start()) {
            Trace trace = Trace.of(() -> {
                everyTemplate(running.scope().empty(DType.FLOAT32, 48, 64));
                slowTemplates(running.scope().empty(DType.FLOAT32, 48, 4096));
            });
            assertThat(trace.count("cuModuleLoadData")).isGreaterThan(20);
        }
    }

    @OnStandIn(value = {"STAND_IN_GPUS=9.0:9000", "WARPBAY_HOME=.", "WARPBAY_LIBRARIES_DISABLED=cublas"})
    @Tag("full")
    void withCuda13() {
        compileAll(Set.of(DType.INT8, DType.FLOAT32, DType.COMPLEX128));
    }

    @OnStandIn(
            value = {"STAND_IN_GPUS=5.2:9000", "WARPBAY_HOME=.", "WARPBAY_LIBRARIES_DISABLED=cublas"},
            toolkits = 12)
    @Tag("full")
    void withCuda12() {
        compileAll(Set.of(DType.FLOAT16, DType.FLOAT64));
    }

    @OnStandIn
    @Tag("full")
    void theKernelsForStacksOfSmallMatrices() {
        try (Running running = Running.start(
                Map.of("warpbay.toolkit.path", StandIn.solverToolkit().toString()))) {
            Profile profile = running.warpbay().service(Profiler.class).profile(() -> {
                for (DType type : List.of(DType.FLOAT32, DType.FLOAT64)) {
                    NDArray stack = running.scope().empty(type, 100, 4, 4);
                    // The stand-in computes nothing, so the outcomes that the kernels leave are arbitrary.
                    Stream.<ThrowableAssert.ThrowingCallable>of(
                                    () -> stack.solve(stack), stack::lu, stack::cholesky, stack::eigh, stack::svd)
                            .flatMap(call -> Stream.ofNullable(catchThrowable(call)))
                            .forEach(thrown -> assertThat(thrown).isInstanceOf(LinearAlgebraException.class));
                }
            });
            assertThat(profile.rows())
                    .filteredOn(row -> row.name().equals("factor()") && row.kind() == Profile.Kind.KERNEL)
                    .extracting(Profile.Row::count)
                    .containsExactly(10L);
        }
    }

    @OnStandIn(value = {"STAND_IN_GPUS=9.0:9000", "WARPBAY_HOME=."})
    @Tag("full")
    void analysisWithCuda13() {
        compileAnalysis();
    }

    @OnStandIn(
            value = {"STAND_IN_GPUS=5.2:9000", "WARPBAY_HOME=."},
            toolkits = 12)
    @Tag("full")
    void analysisWithCuda12() {
        compileAnalysis();
    }

    /** The stand-in's memory holds zeros, so there is one group. */
    private static void compileAnalysis() {
        try (Running running = Running.start()) {
            Scope scope = running.scope();
            Trace trace = Trace.of(() -> {
                for (DType type : List.of(DType.FLOAT16, DType.FLOAT32, DType.FLOAT64)) {
                    NDArray x = scope.empty(type, 48, 64);
                    x.erf()
                            .erfc()
                            .erfinv()
                            .ndtr()
                            .ndtri()
                            .gammaln()
                            .digamma()
                            .expit()
                            .logit()
                            .eval();
                    scope.normal(() -> 1, type, 9)
                            .add(scope.uniform(() -> 1, type, 9))
                            .add(scope.gamma(() -> 1, 2, type, 9))
                            .eval();
                }
                scope.poisson(() -> 1, 2, 9)
                        .add(scope.binomial(() -> 1, 9, 0.5, 9))
                        .add(scope.integers(() -> 1, 0, 9, 9))
                        .eval();
                NDArray keys = scope.zeros(DType.INT32, 48);
                Groups groups = keys.groupBy();
                for (DType type :
                        List.of(DType.BOOL, DType.INT8, DType.UINT64, DType.BFLOAT16, DType.FLOAT32, DType.FLOAT64)) {
                    NDArray x = scope.empty(type, 48, 64);
                    scope.eval(x.cumulativeMax(1), x.cumulativeMin(0), groups.min(x), groups.max(x));
                }
            });
            assertThat(trace.count("cuModuleLoadData")).isGreaterThan(28);
            for (String name : List.of("walk", "walkFromNextLane", "draw", "drawAsJavaDoes", "print")) {
                assertThat(running.warpbay()
                                .service(JavaKernels.class)
                                .compile(EverydayKernels.class, name)
                                .code()
                                .ptx())
                        .contains(".entry");
            }
        }
    }

    /** The slower templates are compiled for some types only, which between them have every size. */
    private static void compileAll(Set<DType> thoroughly) {
        try (Running running = Running.start()) {
            for (DType type : DType.values()) {
                try (Scope scope = running.scope().openScope()) {
                    NDArray x = scope.empty(type, 48, 64);
                    Trace trace = Trace.of(() -> {
                        everyFunction(x);
                        everyTemplate(x);
                        everyLayout(x);
                        if (thoroughly.contains(type)) {
                            slowTemplates(scope.empty(type, 48, 4096));
                        }
                    });
                    assertThat(trace.count("cuModuleLoadData"))
                            .as("kernels for %s", type)
                            .isGreaterThan(20);
                }
            }
            NDArray wide = running.scope().empty(DType.INT16, 1 << 16).broadcastTo(1 << 16, 1 << 16);
            assertThat(Trace.of(() -> {
                                wide.argmax(0).eval();
                                wide.sum(1).eval();
                                wide.astype(DType.INT8)
                                        .eval()
                                        .transpose()
                                        .copy()
                                        .eval();
                            })
                            .count("cuModuleLoadData"))
                    .isGreaterThanOrEqualTo(3);
        }
    }

    /** Chains all of the API's element-wise functions that the type has, so that a new one is compiled too. */
    private static void everyFunction(NDArray x) {
        NDArray result = x;
        for (DType other : DType.values()) {
            NDArray there = (other.isComplex() ? x : x.real()).astype(other);
            result = (x.dtype().isComplex() ? there : there.real())
                    .astype(x.dtype())
                    .equal(x)
                    .where(result, x);
        }
        for (Method method : NDArray.class.getMethods()) {
            boolean elementwise = method.getDeclaringClass() == ElementwiseFunctions.class
                    && method.getReturnType() == NDArray.class
                    && Stream.of(method.getParameterTypes()).allMatch(NDArray.class::equals)
                    && !method.getName().equals("complex");
            try {
                if (elementwise) {
                    result = ((NDArray) method.invoke(
                                    result,
                                    Collections.nCopies(method.getParameterCount(), x)
                                            .toArray()))
                            .astype(x.dtype());
                }
            } catch (ReflectiveOperationException e) {
                assertThat(e.getCause()).as(method.getName()).isInstanceOf(IllegalArgumentException.class);
            }
        }
        result.eval();
    }

    private static void everyTemplate(NDArray x) {
        for (int axis = 0; axis < 2; axis++) {
            NDArray real = x.dtype().isComplex() ? x.abs() : x;
            List.of(
                            x.sum(axis),
                            x.prod(axis),
                            x.mean(axis),
                            real.min(axis),
                            real.max(axis),
                            real.argmin(axis),
                            real.argmax(axis))
                    .forEach(NDArray::eval);
        }
        x.matmul(x.transpose());
        x.convolve2d(x.slice(Index.to(2), Index.to(2)));
        x.var(0).eval();
        x.vectorNorm(2, 1).eval();
        x.real().logsumexp(1).eval();
    }

    private static void slowTemplates(NDArray x) {
        NDArray indices = x.scope().zeros(DType.INT32, 1000).eval();
        NDArray row = x.slice(Index.at(0));
        x.transpose().copy().eval();
        x.slice(Index.to(3)).sum(0).eval();
        x.reshape(-1, 3).sum(0).eval();
        x.reshape(6, -1).sum(1).eval();
        x.cumulativeSum(1);
        row.slice(Index.from(1)).cumulativeProd(0);
        x.take(indices, 1).eval();
        row.scatter(row.slice(Index.at(0)), indices);
        row.scatterAdd(row.slice(Index.at(0)), indices);
        row.slice(Index.to(3)).scatterAdd(row.slice(Index.at(5)), indices);
        x.scope().eval(x.sum(0), x.prod(0), x.mean(0));
        x.scope().concat(0, x.roll(1, 1), x).sum(1).eval();
        if (!x.dtype().isComplex()) {
            x.softmax(1).eval();
            x.slice(Index.all(), Index.from(1)).softmax(1).eval();
            x.sort();
            x.argsort();
            x.slice(Index.all(), Index.to(100)).sort();
            row.searchsorted(x).eval();
        }
    }

    private static void everyLayout(NDArray x) {
        NDArray odd = x.slice(Index.all().by(-2), Index.from(1));
        x.add(x.slice(Index.at(0))).add(x.slice(Index.all(), Index.to(1))).eval();
        odd.copy().eval();
        odd.assign(x.scope().ones(x.dtype()));
        odd.sum().eval();
        odd.sum(0).eval();
    }
}
