package io.warpbay.cuda.codegen;

import static java.util.stream.Collectors.joining;

import io.warpbay.internal.backend.Op;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.backend.Step;
import java.util.List;
import java.util.Locale;

/**
 * All that decides the code of a built-in kernel, and so the key by which it is found. Sizes, strides and scalars are
 * not part of it.
 *
 * @param template the kernel
 * @param steps the expression that is fused into it
 * @param reduction what a reducing template computes
 * @param views how the operands are walked
 */
public record KernelSpec(Template template, List<Step> steps, Reduction reduction, Shape views) {
    /** Returns the names of the kernel's functions. */
    public List<String> functions() {
        return template == Template.ROWS || template == Template.COLUMNS
                ? List.of("reduce", "finish")
                : List.of("compute");
    }

    /** Says what it computes, such as {@code the kernel sum(multiply)}. */
    public String describe() {
        return "the kernel "
                + ((functions().size() > 1 ? reduction : template)
                                + steps.stream()
                                        .map(Step::op)
                                        .filter(op -> op.arity() > 0)
                                        .map(Op::name)
                                        .collect(joining(", ", "(", ")")))
                        .toLowerCase(Locale.ROOT);
    }

    /** Returns the CUDA C, which includes no header. */
    public String source() {
        return SourceWriter.write(this);
    }

    /** The kernels, and the resources that hold their text. */
    public enum Template {
        MAP("map.cu"),
        ROWS("reduce.cuh reduce_rows.cu"),
        COLUMNS("reduce.cuh reduce_columns.cu"),
        MATMUL("matmul.cu");

        final String files;

        Template(String files) {
            this.files = files;
        }
    }

    /**
     * The form of a walk over some views.
     *
     * @param count the number of views
     * @param accesses two bits for each view's {@link Access}
     * @param width the number of neighbours that a thread takes at once
     * @param packed whether those always lie on one line of the walk, so that they are evenly spaced
     * @param rank the number of axes along which neighbours lie
     * @param crossRank the number of a reduction's other axes
     * @param wide whether positions need 64 bits
     */
    public record Shape(int count, long accesses, int width, boolean packed, int rank, int crossRank, boolean wide) {
        Access access(int view) {
            return Access.ALL.get((int) ((accesses >> (2 * view)) & 3));
        }
    }

    /** How a thread reaches neighbouring elements of a view. */
    enum Access {
        STRIDED,
        VECTOR,
        BROADCAST;

        static final List<Access> ALL = List.of(values());

        /** Returns this access as the bits that stand for a view in {@link Shape#accesses}. */
        long bitsFor(int view) {
            return (long) ALL.indexOf(this) << (2 * view);
        }
    }
}
