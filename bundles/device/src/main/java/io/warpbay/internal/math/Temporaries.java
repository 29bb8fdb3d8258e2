package io.warpbay.internal.math;

import io.warpbay.array.DType;
import io.warpbay.array.Index;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.internal.array.BackendArray;
import io.warpbay.internal.array.BackendScope;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The temporaries of one function. Its results go to the most recently opened of its operands' scopes. */
public final class Temporaries implements AutoCloseable {
    /** What the widest loads of NVIDIA's kernels need. */
    public static final int ALIGNMENT = 16;

    /** What the address of all memory is a multiple of. */
    public static final int BLOCK_ALIGNMENT = 256;

    private final Scope owner;
    private final BackendScope scope;

    private Temporaries(Scope owner) {
        this.owner = owner;
        this.scope = BackendScope.of(owner.openScope());
    }

    /** Begins a function of arrays, which must be on one device. */
    public static Temporaries on(NDArray first, NDArray... others) {
        return new Temporaries(BackendArray.of(first).newestScope(Arrays.asList(others)));
    }

    /** Begins a function whose results go to a scope. */
    public static Temporaries in(Scope owner) {
        return new Temporaries(BackendScope.of(owner).forResults());
    }

    /** Returns the scope of the temporaries. */
    public Scope scope() {
        return scope;
    }

    /** Returns an operand, such that what is computed from it is temporary. */
    public NDArray borrow(NDArray operand) {
        return scope.borrow(operand);
    }

    /** As {@link #borrow(NDArray)}, converted if it has another type. */
    public NDArray borrow(NDArray operand, DType type) {
        return Types.converted(borrow(operand), type);
    }

    /** As {@link #borrow(NDArray)}, copied unless it is row-major and aligned. */
    public NDArray dense(NDArray operand) {
        return isDense(operand) ? borrow(operand) : borrow(operand).copy();
    }

    /** Tells whether an array is row-major and aligned. */
    public static boolean isDense(NDArray array) {
        return BackendArray.of(array).layout().isContiguous() && alignmentOf(array) >= ALIGNMENT;
    }

    /** Returns a power of two that the address of an array's first element is a multiple of. */
    public static int alignmentOf(NDArray array) {
        return (int) Long.lowestOneBit(
                (BackendArray.of(array).layout().offset() * array.dtype().bytes()) | BLOCK_ALIGNMENT);
    }

    /** See {@link BackendScope#scratch}. */
    public NDArray scratch(DType type, long... shape) {
        return scope.scratch(type, shape);
    }

    /** Returns an array cut or padded with zeros to a shape of the same rank. */
    public NDArray resized(NDArray operand, long... shape) {
        long[] own = operand.shape();
        Index[] common = IntStream.range(0, own.length)
                .mapToObj(axis -> Index.to(Math.min(own[axis], shape[axis])))
                .toArray(Index[]::new);
        NDArray part = borrow(operand).slice(common);
        if (Arrays.equals(part.shape(), shape)) {
            return part;
        }
        NDArray padded = scope.zeros(operand.dtype(), shape).eval();
        padded.slice(common).assign(part);
        return padded;
    }

    /** Lets a function of the arrays write an output through a copy, unless it can write the output as it lies. */
    public void update(NDArray output, boolean inPlace, Consumer<NDArray> function) {
        NDArray target = inPlace ? borrow(output) : borrow(output).copy();
        function.accept(target);
        if (!inPlace) {
            borrow(output).assign(target);
        }
    }

    /** Hands a result to the caller, in row-major order. */
    public NDArray keep(NDArray result) {
        return (BackendArray.of(result).layout().isContiguous() ? result : result.copy()).moveTo(owner);
    }

    @Override
    public void close() {
        scope.close();
    }
}
