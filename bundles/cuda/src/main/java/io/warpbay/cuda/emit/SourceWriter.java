package io.warpbay.cuda.emit;

import static java.util.stream.Collectors.joining;

import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.kernel.Steps;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splices a kernel's constants and its stages between the resources that hold the rest of its text. */
final class SourceWriter {
    /** Longer stages keep the memory busy without unrolling, and would be slow to compile with it. */
    private static final int MOST_STEPS_UNROLLED = 12;

    private SourceWriter() {}

    static String write(KernelSpec spec) {
        Steps steps = spec.steps();
        return resources("types.cuh operations.cuh")
                + (steps.stream().anyMatch(step -> step.op().isRandom()) ? resources("random.cuh") : "")
                + steps.stream()
                        .flatMap(step -> Stream.ofNullable(step.routine()))
                        .distinct()
                        .map(Routine::source)
                        .collect(joining())
                + constants(spec)
                + resources("operands.cuh")
                + (spec.template().evaluates() ? resources("indexed.cuh") : "")
                + (steps.stream().anyMatch(step -> step.reduction() != null) ? resources("sums.cuh states.cuh") : "")
                + (spec.template().evaluates() ? new StageWriter(spec).write() : "")
                + resources(spec.template().files);
    }

    private static String constants(KernelSpec spec) {
        KernelSpec.Shape views = spec.views();
        Steps steps = spec.steps();
        return """
                using Value = %s;
                using Index = %s;
                using Offset = %s;
                constexpr int VIEWS = %s, CONSTANTS = %s, WIDTH = %s, RANK = %s, CROSS_RANK = %s, UNROLL = %s;
                constexpr int THREADS = %s, SPACING = %s, VARIANT = %s;
                constexpr bool PACKED = %s, IS_RAGGED = %s, INDEXED = %s;
                constexpr Reduction REDUCTION = %s;
                """.formatted(
                        StepWriter.name(steps.last().type()),
                        views.wide() ? "uint64" : "uint32",
                        views.wide() ? "int64" : "int32",
                        views.count(),
                        steps.stream().mapToInt(StepWriter::words).sum(),
                        views.width(),
                        views.rank(),
                        views.crossRank(),
                        steps.stages().passes().stream()
                                        .allMatch(pass -> pass.elementSteps().size() <= MOST_STEPS_UNROLLED)
                                ? 4
                                : 1,
                        spec.template().threads(),
                        spec.template().spacing(),
                        spec.variant(),
                        views.packed(),
                        steps.stages().passes().size() > 1 && spec.variant() % 2 == 1,
                        steps.last().op().isPut(),
                        spec.reduction());
    }

    /** Returns the text of resources whose names are parted by spaces. */
    private static String resources(String names) {
        return Pattern.compile(" ").splitAsStream(names).map(KernelText::read).collect(joining());
    }
}
