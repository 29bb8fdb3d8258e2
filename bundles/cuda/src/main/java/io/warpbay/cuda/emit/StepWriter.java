package io.warpbay.cuda.emit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.kernel.Steps;
import java.util.Locale;

/** Writes single steps as expressions of CUDA C. */
final class StepWriter {
    private final KernelSpec spec;
    private final Steps steps;

    /** For each step, where its words start among the kernel's constants. */
    private final int[] firstWord;

    StepWriter(KernelSpec spec) {
        this.spec = spec;
        steps = spec.steps();
        firstWord = new int[steps.size()];
        for (int i = 1; i < firstWord.length; i++) {
            firstWord[i] = firstWord[i - 1] + words(steps.get(i - 1));
        }
    }

    /** Returns how many of the constants' words a step takes. */
    static int words(Step step) {
        return step.routine() != null ? step.routine().words() : step.op() == Op.CONSTANT ? 1 : 0;
    }

    static String name(DType type) {
        return type == DType.BOOL ? "bool8" : type.toString();
    }

    /** Returns the type of a step's variable. */
    String typeOf(int number) {
        Step step = steps.get(number);
        return step.op().isPut() ? "Put<%s, %s>".formatted(typeOf(step.b()), step.op()) : name(step.type());
    }

    /** Returns the type of a reduction's running result. */
    String stateOf(Step step) {
        return step.reduction() == Reduction.FOLD
                ? "Folded<%s>".formatted(typeOf(step.a()))
                : "State<%s, %s>".formatted(step.reduction(), typeOf(step.a()));
    }

    String divisorOf(Step step) {
        return requireNonNull(step.reduction()).squares() ? constant(step.divisor()) : "1";
    }

    String constant(int number) {
        return "constant<%s>(operands, %s)".formatted(typeOf(number), firstWord[number]);
    }

    /** Returns the call of a step's Java function. */
    String call(int number, String first, String second) {
        Step step = steps.get(number);
        Routine routine = requireNonNull(step.routine());
        return "%s::call(operands.constants + %s, %s, %s, %s)"
                .formatted(
                        routine.symbol(),
                        firstWord[number],
                        routine.canFail() ? address(step.c()) : "nullptr",
                        first,
                        second);
    }

    /**
     * Returns the value of a step that neither loads, stores nor reduces a row. A step's variable is a prefix and its
     * number.
     */
    String value(int number, String v) {
        Step step = steps.get(number);
        String type = typeOf(number);
        if (step.op().isLeaf()) {
            return step.op() == Op.CONSTANT
                    ? constant(number)
                    : "position<%s>(operands, at, lane)".formatted(viewOf(step));
        }
        String a = v + step.a();
        String b = v + step.b();
        String wide = step.operands().stream()
                .map(operand -> "widen(" + v + operand + ")")
                .collect(joining(", "));
        String function = step.op().name().toLowerCase(Locale.ROOT);
        if (movesSignOfHalf(step)) {
            return switch (step.op()) {
                case CAST -> "with_sign(convert<%s>(%s), has_sign(%s))".formatted(type, wide, a);
                case NEGATIVE -> "with_sign(%s, !has_sign(%s))".formatted(a, a);
                default -> "with_sign(%s, has_sign(%s))".formatted(a, b);
            };
        }
        return switch (step.op()) {
            case SPREAD -> "row.v" + step.a();
            case GATHER -> "gather<%s, %s>(operands, at, lane, %s)".formatted(type, viewOf(step), a);
            case CHECK -> "check(%s, %s, %s)".formatted(a, b, address(step.c()));
            case CALL -> call(number, a, b);
            case COMBINE ->
                "combine<%s>(%s%s)"
                        .formatted(
                                stateOf(step),
                                divisorOf(step),
                                step.combined().stream()
                                        .map(operand -> ", " + v + operand)
                                        .collect(joining()));
            case SEARCH_LEFT, SEARCH_RIGHT ->
                "search<%s>(%s, %s, %s)".formatted(step.op() == Op.SEARCH_RIGHT, a, address(step.b()), v + step.c());
            case PUT, PUT_SUM, PUT_MIN, PUT_MAX, COMPLEX -> "%s{%s, %s}".formatted(type, a, b);
            case CAST -> "convert<%s>(%s)".formatted(type, wide);
            case WHERE -> "widen(%s) ? %s : %s".formatted(a, b, v + step.c());
            case REAL -> a + ".real";
            case IMAGINARY -> a + ".imaginary";
            case NEXTAFTER -> "next_after(%s, %s)".formatted(a, b);
            default ->
                isArithmeticOfHalves(step)
                        ? "op_%s(%s, %s)".formatted(function, a, b)
                        : "convert<%s>(op_%s(%s))".formatted(type, function, wide);
        };
    }

    private String viewOf(Step input) {
        return spec.views().access(input.slot()) + ", " + input.slot();
    }

    private String address(int load) {
        return "operands.first[" + steps.get(load).slot() + "]";
    }

    /** The conversions would take several times as long as these operations. */
    private static boolean isArithmeticOfHalves(Step step) {
        return step.type() == DType.FLOAT16
                && (step.op() == Op.ADD || step.op() == Op.SUBTRACT || step.op() == Op.MULTIPLY);
    }

    private boolean movesSignOfHalf(Step step) {
        if (step.op() != Op.CAST && step.op() != Op.NEGATIVE && step.op() != Op.COPYSIGN) {
            return false;
        }
        DType from = steps.get(step.a()).type();
        return from.isFloating() && step.type().isFloating() && (from == DType.FLOAT16 || step.type() == DType.FLOAT16);
    }
}
