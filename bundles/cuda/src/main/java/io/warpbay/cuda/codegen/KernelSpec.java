package io.warpbay.cuda.codegen;

import io.warpbay.internal.backend.Program;
import io.warpbay.internal.backend.Reduction;
import io.warpbay.internal.backend.Step;
import java.util.List;

/**
 * All that decides the code of a built-in kernel, and so the key by which it is found. Sizes, strides and scalars are
 * not part of it.
 *
 * @param template the kernel
 * @param steps the expression that is fused into it
 * @param reduction what a reducing or scanning template computes
 * @param views how the operands are walked
 * @param variant a number whose meaning the template's text gives
 */
public record KernelSpec(Template template, List<Step> steps, Reduction reduction, Shape views, int variant) {
    KernelSpec(Template template, List<Step> steps, Shape views, int variant) {
        this(template, steps, Reduction.SUM, views, variant);
    }

    /** Returns the names of the kernel's functions. */
    public List<String> functions() {
        return template.functions;
    }

    /** Says what it computes, such as {@code sum(multiply)}. */
    public String describe() {
        return Program.describe(functions().contains("reduce") ? reduction.name() : template.name(), steps);
    }

    /** Returns the CUDA C, which includes no header. */
    public String source() {
        return SourceWriter.write(this);
    }

    /** The kernels, the resources that hold their text, and their functions. */
    @SuppressWarnings("ImmutableEnumChecker") // the lists cannot be changed
    public enum Template {
        MAP("map.cu", "compute"),
        MAP_TILES("map_tiles.cu", "compute"),
        ROWS("reduce.cuh reduce_rows.cu", "reduce", "finish"),
        COLUMNS("reduce.cuh reduce_columns.cu", "reduce", "finish"),
        FEW("reduce.cuh reduce_few.cu", "reduce"),
        SCAN("warp.cuh scan.cu", "compute"),
        SOFTMAX("warp.cuh softmax.cu", "compute"),
        SCATTER("scatter.cu", "compute"),
        SORT("warp.cuh sort.cuh sort.cu", "count", "distribute"),
        SORT_SHORT("sort.cuh sort_short.cu", "compute"),
        MATMUL("matmul.cu", "compute");

        final String files;
        final List<String> functions;

        Template(String files, String... functions) {
            this.files = files;
            this.functions = List.of(functions);
        }
    }

    /**
     * The form of a walk over some views.
     *
     * @param count the number of views
     * @param accesses three bits for each view's {@link Access}
     * @param width the number of elements that a thread takes at once
     * @param packed whether those are neighbours on one line of the walk, so that they are evenly spaced
     * @param rank the number of axes along which neighbours lie
     * @param crossRank the number of a reduction's other axes
     * @param wide whether positions need 64 bits
     */
    public record Shape(int count, long accesses, int width, boolean packed, int rank, int crossRank, boolean wide) {
        Access access(int view) {
            return Access.ALL.get((int) ((accesses >> (3 * view)) & 7));
        }
    }

    /** How a thread reaches neighbouring elements of a view; {@code operands.cuh} explains each. */
    enum Access {
        STRIDED,
        VECTOR,
        BROADCAST,
        SHIFTED,
        STAGED;

        static final List<Access> ALL = List.of(values());

        /** Returns this access as the bits that stand for a view in {@link Shape#accesses}. */
        long bitsFor(int view) {
            return (long) ALL.indexOf(this) << (3 * view);
        }
    }
}
