package io.warpbay.internal.compiler.schedule;

import static io.warpbay.internal.compiler.graph.Node.apply;
import static io.warpbay.internal.compiler.kernel.Op.ADD;
import static io.warpbay.internal.compiler.kernel.Op.DIVIDE;
import static io.warpbay.internal.compiler.kernel.Op.EXP;
import static io.warpbay.internal.compiler.kernel.Op.LOG;
import static io.warpbay.internal.compiler.kernel.Op.MULTIPLY;
import static io.warpbay.internal.compiler.kernel.Op.SQRT;
import static io.warpbay.internal.compiler.kernel.Op.SUBTRACT;
import static io.warpbay.internal.compiler.kernel.Op.TANH;
import static io.warpbay.internal.compiler.kernel.Reduction.ARGMAX;
import static io.warpbay.internal.compiler.kernel.Reduction.MAX;
import static io.warpbay.internal.compiler.kernel.Reduction.MEAN;
import static io.warpbay.internal.compiler.kernel.Reduction.MIN;
import static io.warpbay.internal.compiler.kernel.Reduction.SUM;
import static io.warpbay.internal.compiler.schedule.Graphs.input;
import static io.warpbay.internal.compiler.schedule.Graphs.kernels;
import static io.warpbay.internal.compiler.schedule.Graphs.reasons;
import static io.warpbay.internal.compiler.schedule.Graphs.schedule;
import static io.warpbay.internal.compiler.schedule.Graphs.signature;
import static io.warpbay.internal.compiler.schedule.Graphs.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Reduction;
import io.warpbay.internal.compiler.kernel.Schedule;
import io.warpbay.internal.compiler.kernel.Steps;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Graphs in, kernels out. */
class SchedulerTest {
    private static final long ROWS = 0b10;
    private static final long COLUMNS = 0b01;

    @Test
    void equalValuesAreComputedOnce() {
        Node x = input(100);
        assertThat(kernels(apply(ADD, apply(EXP, times(x, 2)), apply(EXP, times(x, 2)))))
                .containsExactly("map(multiply, exp, add) 1>1");
        assertThat(kernels(apply(ADD, apply(EXP, times(x, 2)), apply(EXP, times(x, 3)))))
                .containsExactly("map(multiply, exp, multiply, exp, add) 1>1");
    }

    @Test
    void neitherScalarsNorWhereAnInputStartsChangeTheSignature() {
        Node later = new Graphs.Stored(DType.FLOAT32, Layout.of(100).shiftedBy(7));
        assertThat(signature(times(times(later, 2), 2))).isEqualTo(signature(times(times(input(100), 3), 5)));
        assertThat(signature(times(input(100), 2))).isNotEqualTo(signature(times(input(101), 2)));
    }

    @Test
    void aViewOfADeferredValueBecomesTheLayoutOfItsLoads() {
        Node transposed = apply(EXP, input(4, 6)).view(Layout.of(4, 6).select(1, 0));
        Node lastRows = apply(TANH, transposed).view(new Layout(new long[] {2, 4}, new long[] {4, 1}, 16));

        List<Kernel> kernels = schedule(times(lastRows, 2)).kernels();

        assertThat(kernels).hasSize(1);
        Layout load = kernels.get(0).inputs().get(0).layout();
        assertThat(load.shape()).containsExactly(2, 4);
        assertThat(load.strides()).containsExactly(1, 6);
        assertThat(load.offset()).isEqualTo(4);
    }

    @Test
    void whereNoStridesDescribeAViewItsOperandIsStored() {
        Node transposed = apply(EXP, input(4, 6)).view(Layout.of(4, 6).select(1, 0));
        Node result = times(transposed.view(Layout.range(1, 24)), 2);

        assertThat(kernels(result)).containsExactly("map(exp) 1>1", "map(multiply) 1>1");
        assertThat(reasons(result)).containsExactly(Reason.NO_STRIDES.text, Reason.ASKED_FOR.text);
    }

    @ParameterizedTest
    @ValueSource(longs = {12, 768, 50_000})
    void normsAndSoftmaxesAreOneKernelEach(long length) {
        Node x = input(1000, length);
        Node shifted = apply(SUBTRACT, x, ofRow(x, MAX));
        Node total = ofRow(apply(EXP, shifted), SUM);

        assertThat(kernels(layerNorm(x, length)))
                .containsExactly("mean+mean(subtract, multiply, sqrt, divide, multiply) 2>1");
        assertThat(kernels(apply(DIVIDE, x, apply(SQRT, ofRow(apply(MULTIPLY, x, x), MEAN)))))
                .containsExactly("mean(multiply, sqrt, divide) 1>1");
        assertThat(kernels(apply(DIVIDE, apply(EXP, shifted), total)))
                .containsExactly("max+sum(subtract, exp, divide) 1>1");
        assertThat(kernels(apply(SUBTRACT, shifted, apply(LOG, total))))
                .containsExactly("max+sum(subtract, exp, log, subtract) 1>1");
    }

    @Test
    void aRowsValueIsComputedOncePerRowAndBeginsAPass() {
        Steps steps =
                schedule(layerNorm(input(1000, 768), 768)).kernels().get(0).steps();

        assertThat(steps.stages().passes())
                .extracting(pass -> ops(steps, pass.rowSteps()) + " " + ops(steps, pass.freshSteps()))
                .containsExactly(
                        "[] [LOAD]", "[] [SPREAD, SUBTRACT, MULTIPLY]", "[SQRT] [SPREAD, DIVIDE, LOAD, MULTIPLY]");
    }

    @Test
    void rowsThatAreTooLongAndColumnsEndTheirKernels() {
        Node x = input(1000, 100_000);
        Node byRow = apply(SUBTRACT, x, ofRow(x, MEAN));
        Node byColumn = apply(DIVIDE, x, apply(SQRT, x.reduce(MEAN, COLUMNS, 1)));

        assertThat(reasons(byRow)).containsExactly(Reason.LONG_ROWS.text, Reason.ASKED_FOR.text);
        assertThat(kernels(byColumn)).containsExactly("mean(sqrt) 1>1", "map(divide) 2>1");
        assertThat(reasons(byColumn)).containsExactly(Reason.COLUMNS.text, Reason.ASKED_FOR.text);
    }

    @ParameterizedTest
    @ValueSource(longs = {ROWS, COLUMNS, ROWS | COLUMNS})
    void siblingReductionsShareAPass(long axes) {
        Node x = input(100_000, 64);
        assertThat(kernels(x.reduce(MEAN, axes, 1), x.reduce(MIN, axes, 1), x.reduce(ARGMAX, axes, 1)))
                .containsExactly("mean+min+argmax() 1>3");
    }

    @Test
    void reductionsInOtherOrdersDoNot() {
        Node x = input(64, 64);
        assertThat(kernels(x.reduce(SUM, ROWS, 1), x.reduce(SUM, COLUMNS, 1))).hasSize(2);
        assertThat(kernels(x.reduce(SUM, ROWS, 1), x.as(DType.FLOAT64).reduce(SUM, ROWS, 1)))
                .hasSize(2);
    }

    @Test
    void aReductionOfFewValuesFitsIntoAnyKernel() {
        Node lengths = apply(SQRT, input(1000, 1000, 3).reduce(SUM, 0b100, 1));
        assertThat(kernels(lengths.reduce(MIN, COLUMNS, 1))).containsExactly("min(sum, sqrt) 3>1");
    }

    @Test
    void severalResultsShareAKernelAlsoWhereOneUsesAnother() {
        Node gradient = input(1 << 20);
        Node momentum = apply(ADD, times(input(1 << 20), 0.9), gradient);
        Node weights = apply(SUBTRACT, input(1 << 20), momentum);

        assertThat(kernels(weights, momentum)).containsExactly("map(multiply, add, subtract) 3>2");
    }

    @Test
    void thePiecesOfAJoinAreResultsOfOneKernel() {
        Node a = input(1000, 64);
        Node b = input(1000, 64);
        assertThat(kernels(Node.concat(1, apply(ADD, a, b), apply(SUBTRACT, a, b))))
                .singleElement()
                .isIn("map(add, subtract) 2>2", "map(subtract, add) 2>2");
    }

    @Test
    void aJoinAndAGatherAreIndexMapsOfWhatUsesThem() {
        Node joined = Node.concat(0, apply(EXP, input(50, 64)), input(50, 64));
        Node rows = new Graphs.Stored(DType.INT64, Layout.of(4000, 1));
        Node gathered = apply(TANH, input(100, 64))
                .gather(new Layout(new long[] {4000, 64, 100}, new long[] {0, 1, 64}, 0), rows);

        assertThat(kernels(joined.reduce(SUM, COLUMNS, 1))).hasSize(1);
        assertThat(kernels(gathered.reduce(SUM, ROWS, 1))).containsExactly("sum(multiply, gather, tanh) 2>1");
    }

    @Test
    void aSliceOfAJoinReadsOnlyThePiecesThatItReaches() {
        Node joined = Node.concat(1, apply(EXP, input(10, 6)), input(10, 5));
        Node withinSecond = joined.view(new Layout(new long[] {4, 3}, new long[] {11, 1}, 2 * 11 + 7));

        List<Kernel> kernels = schedule(apply(TANH, withinSecond)).kernels();

        assertThat(kernels)
                .singleElement()
                .matches(kernel -> kernel.steps().describe("map").equals("map(tanh)"));
        assertThat(kernels.get(0).inputs().get(0).layout().offset()).isEqualTo(2 * 5 + 1);
    }

    @Test
    void eachStepOfAStencilOverAPaddedArrayIsOneKernel() {
        int side = 4096;
        Node plate = input(side, side);
        for (int step = 0; step < 4; step++) {
            Node row = Node.real(DType.FLOAT32, 0).broadcastTo(Layout.of(1, side));
            Node column = Node.real(DType.FLOAT32, 0).broadcastTo(Layout.of(side + 2, 1));
            Node padded = Node.concat(1, column, Node.concat(0, row, plate, row), column);
            for (long corner : new long[] {1, side + 2, side + 3, side + 4, 2 * side + 5}) {
                Layout neighbours = new Layout(new long[] {side, side}, new long[] {side + 2, 1}, corner);
                plate = apply(ADD, plate, padded.view(neighbours));
            }
        }

        assertThat(kernels(plate)).hasSize(4);
    }

    @Test
    void aBroadcastValueIsStoredOnceRepeatingItCostsMore() {
        Node row = apply(TANH, apply(EXP, input(1000)));
        Node large = apply(ADD, input(100_000, 1000), row);

        assertThat(kernels(apply(ADD, input(10, 1000), row))).containsExactly("map(exp, tanh, add) 2>1");
        assertThat(kernels(large)).containsExactly("map(exp, tanh) 1>1", "map(add) 2>1");
        assertThat(reasons(large)).containsExactly(Reason.REPEATED.text, Reason.ASKED_FOR.text);
    }

    @Test
    void aLongChainIsCutWhereFewestBytesPassOn() {
        Node x = input(1 << 20);
        for (int step = 0; step < 300; step++) {
            // Two values are live everywhere but between the rounds, and one of a quarter the size in round 50.
            x = apply(ADD, apply(TANH, x), apply(EXP, x));
            x = step == 50 ? x.as(DType.INT8).as(DType.FLOAT32) : x;
        }
        Schedule schedule = schedule(x);

        assertThat(schedule.kernels())
                .hasSizeBetween(5, 6)
                .allMatch(kernel -> kernel.outputs().size() == 1);
        assertThat(schedule.kernels().get(0).outputs().get(0).type()).isEqualTo(DType.INT8);
        assertThat(schedule.kernels().get(0).reason()).isEqualTo(Reason.LENGTH.text);
        assertThat(schedule.buffers().get(1).lastReader()).isEqualTo(1);
    }

    @Test
    void aRunningTotalKeepsUpWithTheChainThatItAddsUp() {
        Node x = input(1 << 20);
        Node total = input(1 << 20);
        for (int step = 0; step < 100; step++) {
            x = apply(TANH, apply(EXP, times(x, 0.5)));
            total = apply(ADD, total, apply(SQRT, x));
        }
        assertThat(schedule(total).kernels())
                .hasSize(3)
                .allMatch(kernel -> kernel.outputs().size() <= 2);
    }

    @Test
    void largeBuffersAreNotAllHeldAtOnce() {
        Node total = input(8192, 8192);
        for (int i = 0; i < 40; i++) {
            Node outer = apply(MULTIPLY, input(8192, 1), input(8192));
            for (int step = 0; step < 20; step++) {
                outer = apply(TANH, outer);
            }
            total = apply(
                    ADD,
                    total,
                    apply(SUBTRACT, outer, outer.view(Layout.of(8192, 8192).select(1, 0))));
        }
        Schedule schedule = schedule(total);

        // The 81 inputs come before the buffers.
        Set<Integer> held = new HashSet<>();
        for (int number = 0; number < schedule.kernels().size(); number++) {
            int now = number;
            schedule.kernels().get(number).outputs().forEach(output -> held.add(output.array() - 81));
            assertThat(held).hasSizeLessThanOrEqualTo(5);
            held.removeIf(buffer -> schedule.buffers().get(buffer).lastReader() == now);
        }
        assertThat(schedule.buffers()).hasSizeGreaterThan(40);
    }

    @Test
    void noKernelHasMoreArraysThanItsArgumentsHold() {
        Node sum = input(8);
        for (int i = 0; i < 100; i++) {
            sum = apply(ADD, input(8), sum);
        }
        assertThat(schedule(sum).kernels())
                .hasSize(6)
                .allMatch(kernel -> kernel.inputs().size() + kernel.outputs().size() <= 20);
    }

    @Test
    void aHundredThousandOperationsOverflowNoStack() throws InterruptedException {
        Node x = input(64, 64);
        for (int round = 0; round < 20_000; round++) {
            x = apply(TANH, apply(SUBTRACT, x, ofRow(x, MEAN)))
                    .view(Layout.of(64, 64).select(1, 0));
        }
        Node result = x;
        List<Kernel> kernels = new ArrayList<>();
        Thread shallow = new Thread(null, () -> kernels.addAll(schedule(result).kernels()), "shallow", 200_000);
        shallow.start();
        shallow.join();

        assertThat(kernels.stream().flatMap(kernel -> kernel.steps().stream()).filter(step -> step.op() == Op.REDUCE))
                .hasSize(20_000);
    }

    private static Node layerNorm(Node x, long length) {
        Node centred = apply(SUBTRACT, x, ofRow(x, MEAN));
        Node deviation = apply(SQRT, ofRow(apply(MULTIPLY, centred, centred), MEAN));
        return apply(MULTIPLY, apply(DIVIDE, centred, deviation), input(length));
    }

    private static Node ofRow(Node x, Reduction reduction) {
        return x.reduce(reduction, ROWS, 1).view(Layout.of(x.shape().length(0), 1));
    }

    private static List<Op> ops(Steps steps, List<Integer> numbers) {
        return numbers.stream().map(number -> steps.get(number).op()).toList();
    }
}
