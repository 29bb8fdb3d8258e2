package io.warpbay.quantum;

import io.warpbay.array.NDArray;
import java.util.random.RandomGenerator;
import org.osgi.annotation.versioning.ProviderType;

/**
 * cuStateVec as a service. The state of {@code n} qubits is a complex vector of 2^n amplitudes, in whose positions
 * qubit 0 is the lowest bit. In a list of qubits, the first is the lowest bit of a matrix's row and column, and of an
 * outcome.
 */
@ProviderType
public interface StateVectors {
    /** Multiplies the state in place by a gate on some qubits, where all the control qubits are one. */
    void apply(NDArray state, NDArray gate, int[] targets, int... controls);

    /** Measures some qubits, collapses the state in place, and returns the outcome. It waits for the device. */
    long measure(NDArray state, RandomGenerator random, int... qubits);

    /** Returns the outcomes of measuring so many copies of the state. It waits for the device. */
    long[] sample(NDArray state, RandomGenerator random, int shots, int... qubits);

    /** Returns the expected value of a Hermitian matrix on some qubits. It waits for the device. */
    double expectation(NDArray state, NDArray observable, int... qubits);
}
