package io.warpbay.cpu.device;

import io.warpbay.blas.Blas;
import io.warpbay.cpu.fft.JavaTransforms;
import io.warpbay.cpu.services.CpuBlas;
import io.warpbay.cpu.services.CpuDnn;
import io.warpbay.cpu.services.CpuSparseKernels;
import io.warpbay.cpu.services.ScopeRandomArrays;
import io.warpbay.device.Device;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Dnn;
import io.warpbay.fft.Fft;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.math.AxesFft;
import io.warpbay.internal.math.StackSolver;
import io.warpbay.internal.sparse.SparseService;
import io.warpbay.solver.Solver;
import io.warpbay.sparse.Sparse;
import java.util.Optional;

/** Is to the CPU what NVIDIA's libraries are to a GPU. Each is loaded on first use. */
public final class JavaLibraries implements ArrayLibrary {
    private final CpuDevice cpu;

    /** Takes the device that it serves. */
    public JavaLibraries(CpuDevice cpu) {
        this.cpu = cpu;
    }

    /** Arrays get only these two, since the other services are made of array operations. */
    @Override
    public <T> Optional<T> serve(Class<T> type, Device device) {
        return device.kind() == DeviceKind.CPU && (type == Solver.class || type == Fft.class)
                ? Optional.of(service(type))
                : Optional.empty();
    }

    /** Returns one of the services that {@link CpuComponent} declares. */
    public <T> T service(Class<T> type) {
        if (type == Solver.class) {
            return type.cast(new StackSolver(new CpuFactorizations(cpu)));
        }
        if (type == Fft.class) {
            return type.cast(new AxesFft(1, new JavaTransforms()));
        }
        if (type == Sparse.class) {
            return type.cast(new SparseService(new CpuSparseKernels()));
        }
        return type.cast(
                type == Blas.class ? new CpuBlas() : type == Dnn.class ? new CpuDnn() : new ScopeRandomArrays());
    }
}
