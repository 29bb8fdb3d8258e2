package io.warpbay.cuda.emit;

import static java.util.stream.Collectors.joining;

import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Stages;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.kernel.Steps;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Writes what is particular to one kernel. The templates call it by these names, each for a stage:
 *
 * <ul>
 *   <li>{@code evaluate_row} computes what a {@code Row} needs before the stage. One past the last stage, it stores.
 *   <li>{@code fetch} loads the {@code Inputs} of some neighbours. {@code evaluate} computes an {@code Element} for
 *       each, and {@code write} stores from those.
 *   <li>{@code States} has the running results of the stage's reductions.
 * </ul>
 */
final class StageWriter {
    private final KernelSpec spec;
    private final Steps steps;
    private final StepWriter step;
    private final List<Stages.Pass> passes;
    private final int inputs;

    /** Whether an element's values stay in registers for later stages. */
    private final boolean keeps;

    StageWriter(KernelSpec spec) {
        this.spec = spec;
        steps = spec.steps();
        step = new StepWriter(spec);
        passes = steps.stages().passes();
        inputs = spec.views().count()
                - (int) steps.stream().filter(each -> each.op().isStore()).count();
        keeps = passes.size() > 1 && spec.variant() > 0;
    }

    String write() {
        boolean reduces = !passes.get(0).reductions().isEmpty();
        return """

                #line 1 "stages"
                #define FOR_EACH_STAGED(DO)%s
                #define FOR_EACH_VECTOR(DO)%s
                #define LAST_STEP v%s
                constexpr int STAGES = %s;
                constexpr bool STORES_VECTORS = %s;
                struct Row {%s };
                struct Element {%s };
                template <int W>
                struct Inputs {%s };
                template <int STAGE, int W>
                __forceinline__ void fetch(const Operands& operands, const Cursor& at, Inputs<W>& in) {
                %s}
                template <int STAGE, int W>
                __forceinline__ void evaluate(const Operands& operands, const Cursor& at, const Row& row, const Inputs<W>& in, Pack<Element, W>& pack) {
                %s}
                template <int STAGE, int W>
                __forceinline__ void evaluate(const Operands& operands, const Cursor& at, const Row& row, Pack<Element, W>& pack) {
                  Inputs<W> in;
                  fetch<STAGE>(operands, at, in);
                  evaluate<STAGE>(operands, at, row, in, pack);
                }
                template <int STAGE, int W>
                __forceinline__ void write(const Operands& operands, const Cursor& at, const Pack<Element, W>& pack) {
                %s}
                """.formatted(
                        forEach(KernelSpec.Access.STAGED),
                        forEach(KernelSpec.Access.VECTOR, KernelSpec.Access.SHIFTED),
                        steps.size() - 1,
                        passes.size(),
                        passes.stream()
                                .flatMap(pass -> pass.stores().stream())
                                .allMatch(store -> accessOf(store) == KernelSpec.Access.VECTOR),
                        members(this::isOfRow),
                        members(this::isOfElement),
                        passes.stream()
                                .flatMap(pass -> loadsOf(pass).stream())
                                .distinct()
                                .map(number -> " Pack<%s, W> v%s;".formatted(step.typeOf(number), number))
                                .collect(joining()),
                        byStage(
                                passes.size(),
                                stage -> lines(
                                        loadsOf(passes.get(stage)),
                                        number ->
                                                "in.v%s = %s;".formatted(number, load(number, accessOf(number), "W")))),
                        byStage(passes.size(), stage -> evaluation(passes.get(stage))),
                        byStage(passes.size(), stage -> lines(passes.get(stage).stores(), this::elementStore)))
                + (reduces ? reductions() : "");
    }

    private String reductions() {
        return """
                template <int STAGE>
                __forceinline__ void evaluate_row(const Operands& operands, const Cursor& at, Row& row) {
                  [[maybe_unused]] constexpr int lane = 0;
                %s}
                template <int STAGE>
                struct States;
                """.formatted(byStage(passes.size() + 1, stage -> lines(rowSteps(stage), this::rowStep)))
                + IntStream.range(0, passes.size()).mapToObj(this::states).collect(joining());
    }

    private List<Integer> stepsOf(Stages.Pass pass) {
        return keeps ? pass.freshSteps() : pass.elementSteps();
    }

    private List<Integer> loadsOf(Stages.Pass pass) {
        return stepsOf(pass).stream()
                .filter(number -> steps.get(number).op() == Op.LOAD)
                .toList();
    }

    private String evaluation(Stages.Pass pass) {
        List<Integer> own = stepsOf(pass);
        List<Integer> loads = loadsOf(pass);
        List<Integer> kept = pass.elementSteps().stream()
                .filter(number -> !own.contains(number) && steps.stages().isCarried(number))
                .toList();
        return "#pragma unroll\n    for (int lane = 0; lane < W; lane++) {\n"
                + lines(kept, number -> "  const auto v%s = pack.lanes[lane].v%s;".formatted(number, number))
                + lines(
                        own,
                        number -> "  const auto v%s = %s;"
                                .formatted(
                                        number,
                                        loads.contains(number)
                                                ? "in.v" + number + ".lanes[lane]"
                                                : step.value(number, "v")))
                + lines(
                        own.stream().filter(this::isOfElement).toList(),
                        number -> "  pack.lanes[lane].v%s = v%s;".formatted(number, number))
                + "    }\n";
    }

    private String elementStore(int number) {
        return "store<%s, %s>(operands, at, pack, &Element::v%s);"
                .formatted(accessOf(number), viewOf(number), steps.get(number).a());
    }

    private String rowStep(int number) {
        Step own = steps.get(number);
        return switch (own.op()) {
            case STORE_ROW ->
                "store<STRIDED, %s>(operands, at, Pack<Row, 1>{row}, &Row::v%s);".formatted(viewOf(number), own.a());
            case LOAD -> "row.v%s = %s.lanes[0];".formatted(number, load(number, KernelSpec.Access.STRIDED, "1"));
            default -> "row.v%s = %s;".formatted(number, step.value(number, "row.v"));
        };
    }

    private String states(int stage) {
        List<Integer> own = passes.get(stage).reductions();
        return """
                template <>
                struct States<%s> {
                  static constexpr bool ANY = %s;
                %s  static __forceinline__ States none(const Operands& operands) { return {%s}; }
                  static __forceinline__ States of(const Element& element, Index position) { return {%s}; }
                  __forceinline__ void take(const Operands& operands, const States& other) {
                %s  }
                  __forceinline__ void conclude(const Operands& operands, uint64 length, Row& row) const {
                %s  }
                };
                """.formatted(
                stage,
                !own.isEmpty(),
                lines(own, number -> "%s v%s;".formatted(stateOf(number), number)),
                own.stream().map(this::emptyState).collect(joining(", ")),
                own.stream()
                        .map(number -> "%s::of(element.v%s, position)"
                                .formatted(stateOf(number), steps.get(number).a()))
                        .collect(joining(", ")),
                lines(own, this::take),
                lines(
                        own,
                        number -> "row.v%s = v%s.result(length, %s);"
                                .formatted(number, number, step.divisorOf(steps.get(number)))));
    }

    private String emptyState(int number) {
        Step own = steps.get(number);
        return own.routine() == null ? stateOf(number) + "::none()" : "{" + step.constant(own.b()) + "}";
    }

    private String take(int number) {
        String value = "v" + number + ".value";
        return steps.get(number).routine() == null
                ? "v%s.take(other.v%s);".formatted(number, number)
                : "%s = %s;".formatted(value, step.call(number, value, "other." + value));
    }

    private String stateOf(int number) {
        return step.stateOf(steps.get(number));
    }

    private String load(int number, KernelSpec.Access access, String width) {
        return "load<%s, %s, %s, %s>(operands, at)".formatted(step.typeOf(number), access, width, viewOf(number));
    }

    private List<Integer> rowSteps(int stage) {
        return stage < passes.size()
                ? passes.get(stage).rowSteps()
                : steps.stages().lastRowSteps();
    }

    private boolean isOfRow(int number) {
        Op op = steps.get(number).op();
        return op == Op.REDUCE
                || (op != Op.STORE_ROW
                        && IntStream.rangeClosed(0, passes.size())
                                .anyMatch(stage -> rowSteps(stage).contains(number)));
    }

    private boolean isOfElement(int number) {
        return (keeps && steps.stages().isCarried(number))
                || passes.stream().anyMatch(pass -> pass.results().contains(number));
    }

    private int viewOf(int number) {
        return steps.get(number).slot() + (steps.get(number).op().isStore() ? inputs : 0);
    }

    private KernelSpec.Access accessOf(int number) {
        return spec.views().access(viewOf(number));
    }

    private String members(IntPredicate wanted) {
        return IntStream.range(0, steps.size())
                .filter(wanted)
                .mapToObj(number -> " %s v%s;".formatted(step.typeOf(number), number))
                .collect(joining());
    }

    /** Returns a macro's body that names the type and the number of each view that is loaded in one of some ways. */
    private String forEach(KernelSpec.Access... ways) {
        return IntStream.range(0, steps.size())
                .filter(number ->
                        steps.get(number).op() == Op.LOAD && List.of(ways).contains(accessOf(number)))
                .mapToObj(number -> " DO(%s, %s)".formatted(step.typeOf(number), viewOf(number)))
                .collect(joining());
    }

    private static String byStage(int count, IntFunction<String> body) {
        return IntStream.range(0, count)
                .mapToObj(stage -> "  if constexpr (STAGE == %s) {\n%s  }\n".formatted(stage, body.apply(stage)))
                .collect(joining());
    }

    private static String lines(List<Integer> numbers, IntFunction<String> line) {
        return numbers.stream()
                .map(number -> "    " + line.apply(number) + "\n")
                .collect(joining());
    }
}
