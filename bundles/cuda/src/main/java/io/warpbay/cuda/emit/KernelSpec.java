package io.warpbay.cuda.emit;

import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Steps;
import io.warpbay.internal.program.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides the code of a built-in kernel, and so the key by which it is found. Sizes, strides and scalars are
 * not part of it.
 *
 * @param template the kernel
 * @param steps the expression that is fused into it
 * @param reduction what a scan computes
 * @param views how the operands are walked
 * @param variant a number whose meaning the template's text gives
 */
public record KernelSpec(Template template, Steps steps, Reduction reduction, Shape views, int variant) {
    KernelSpec(Template template, Steps steps, Shape views, int variant) {
        this(template, steps, Reduction.SUM, views, variant);
    }

    /** Returns the kernels of a program that has outputs. */
    public static List<KernelSpec> of(Program program) {
        return program.rows() == null
                ? List.of(Maps.of(program).kernel())
                : new ReductionPlan(program)
                        .launches(0).stream().map(Launch::kernel).toList();
    }

    /** Returns the kernel that combines the parts of this reduction's long rows. */
    public KernelSpec finishing() {
        return new KernelSpec(Template.FINISH, steps, views, template == Template.COLUMNS ? 1 : 0);
    }

    /** Returns the names of the kernel's functions. */
    public List<String> functions() {
        return template.functions;
    }

    /** Says what it computes, such as {@code sum(multiply)}. */
    public String describe() {
        return steps.describe(template.name());
    }

    /** Returns the CUDA C, which includes no header. */
    public String source() {
        return SourceWriter.write(this);
    }

    // A record's own two go through method handles, which every launch would feel.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KernelSpec spec
                && template == spec.template
                && reduction == spec.reduction
                && variant == spec.variant
                && views.accesses == spec.views.accesses
                && views.rest() == spec.views.rest()
                && steps.equals(spec.steps);
    }

    @Override
    public int hashCode() {
        return (31 * steps.hashCode() + Long.hashCode(views.accesses ^ views.rest())) * 31 + variant;
    }

    /** The kernels, the resources that hold their text, and their functions. */
    @SuppressWarnings("ImmutableEnumChecker") // the lists cannot be changed
    public enum Template {
        MAP("map.cu", "compute"),
        MAP_LINES("map_lines.cu", "compute"),
        MAP_TILES("map_tiles.cu", "compute"),
        ROWS("warp.cuh reduce.cuh reduce_rows.cu", "reduce"),
        /** Larger blocks, which can keep a longer row in their registers, and of which fewer compete for the cache. */
        LONG_ROWS("warp.cuh reduce.cuh reduce_rows.cu", "reduce"),
        COLUMNS("warp.cuh reduce.cuh reduce_columns.cu", "reduce"),
        FINISH("warp.cuh reduce.cuh finish.cu", "finish"),
        SCAN("last_step.cuh warp.cuh scan.cu", "compute"),
        SCATTER("last_step.cuh scatter.cu", "compute"),
        SORT("warp.cuh sort.cuh sort.cu", "count", "distribute"),
        SORT_SHORT("sort.cuh sort_short.cu", "compute"),
        MATMUL("matmul.cu", "compute"),
        CORRELATE("correlate.cu", "compute"),
        FACTOR("factor.cu", "compute");

        final String files;
        final List<String> functions;

        Template(String files, String... functions) {
            this.files = files;
            this.functions = List.of(functions);
        }

        int threads() {
            return this == LONG_ROWS ? 1024 : Operands.THREADS;
        }

        /** Returns the steps of the walk from one of the elements that a thread takes at once to the next. */
        int spacing() {
            return this == MAP_LINES ? 32 : 1;
        }

        /** Tells whether it runs the steps, and does not merely take its type from them. */
        boolean evaluates() {
            return this != SORT && this != SORT_SHORT && this != MATMUL && this != CORRELATE && this != FACTOR;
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
        /** Returns all but the accesses as one number. */
        private long rest() {
            return (long) count << 48
                    | (long) width << 32
                    | rank << 16
                    | crossRank << 2
                    | (packed ? 2 : 0)
                    | (wide ? 1 : 0);
        }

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
        STAGED,
        DENSE;

        static final List<Access> ALL = List.of(values());

        /** Returns the access to elements that are taken one by one. */
        static Access singly(long stride) {
            return stride == 0 ? BROADCAST : stride == 1 ? DENSE : STRIDED;
        }

        /** Returns this access as the bits that stand for a view in {@link Shape#accesses}. */
        @SuppressWarnings("EnumOrdinal") // the bits are never stored
        long bitsFor(int view) {
            return (long) ordinal() << (3 * view);
        }
    }
}
