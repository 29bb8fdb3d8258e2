package io.warpbay.internal.compiler.schedule;

import static io.warpbay.internal.compiler.graph.Node.apply;
import static io.warpbay.internal.compiler.kernel.Op.ADD;
import static io.warpbay.internal.compiler.kernel.Op.DIVIDE;
import static io.warpbay.internal.compiler.kernel.Op.EXP;
import static io.warpbay.internal.compiler.kernel.Op.SUBTRACT;
import static io.warpbay.internal.compiler.kernel.Op.TANH;
import static io.warpbay.internal.compiler.kernel.Reduction.MAX;
import static io.warpbay.internal.compiler.kernel.Reduction.SUM;
import static io.warpbay.internal.compiler.schedule.Graphs.input;
import static io.warpbay.internal.compiler.schedule.Graphs.kernels;
import static io.warpbay.internal.compiler.schedule.Graphs.schedule;
import static io.warpbay.internal.compiler.schedule.Graphs.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.layout.Layout;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Graphs with products in, kernels and calls of libraries out. */
class ProductsTest {
    private static final long LAST_OF_FOUR = 0b1000;

    @Test
    void aProductReadsViewsThroughStridesAndAllElseFromMemory() {
        Node transposed = apply(EXP, input(4, 6)).view(Layout.of(4, 6).select(1, 0));
        Node result = apply(TANH, Node.matmul(transposed, input(4, 5), false));

        assertThat(kernels(result)).containsExactly("map(exp) 1>1", "map(matmul) 2>1", "map(tanh) 1>1");
        assertThat(schedule(result).kernels().get(1).inputs().get(0).layout().strides())
                .containsExactly(1, 6);
    }

    @Test
    void aCopyOfAViewStaysACopy() {
        Node copy = input(4, 6).view(Layout.of(4, 6).select(1, 0)).copied();

        Kernel product =
                schedule(Node.matmul(copy, input(4, 5), false)).kernels().get(1);

        assertThat(product.inputs().get(0).layout().strides()).containsExactly(4, 1);
    }

    @Test
    void aBiasJoinsAProductThatMayBeReorderedAndHasNoOtherUse() {
        Node free = Node.matmul(input(6, 4), input(4, 5), true);
        Node bias = input(5);

        assertThat(kernels(apply(ADD, bias, free.view(Layout.of(2, 3, 5))))).containsExactly("map(linear) 3>1");
        assertThat(kernels(apply(ADD, free, bias), free)).containsExactly("map(matmul) 2>1", "map(add) 2>1");
        assertThat(kernels(apply(ADD, free, input(6, 1)))).contains("map(matmul) 2>1");
        assertThat(kernels(apply(ADD, free.view(Layout.of(5, 6)), input(6)))).contains("map(matmul) 2>1");
        assertThat(kernels(apply(ADD, Node.matmul(input(6, 4), input(4, 5), false), bias)))
                .contains("map(matmul) 2>1");
    }

    @Test
    void writtenOutAttentionIsOneCallWhoseHeadsJoinWithoutACopy() {
        Node mixed = attention(DType.FLOAT16, true, LAST_OF_FOUR);
        Node joined = mixed.view(Layout.of(2, 3, 16, 8).select(0, 2, 1, 3)).view(Layout.of(32, 24));

        assertThat(kernels(Node.matmul(joined, new Graphs.Stored(DType.FLOAT16, Layout.of(24, 24)), true)))
                .containsExactly("map(attention) 3>1", "map(matmul) 2>1");
    }

    @Test
    void attentionTakesAMaskTheFactorsOfItsOperandsAndAReplacementForNaN() {
        Node queries = times(new Graphs.Stored(DType.FLOAT16, Layout.of(2, 3, 16, 8)), 0.5);
        Node keys =
                times(new Graphs.Stored(DType.FLOAT16, Layout.of(2, 3, 16, 8).select(0, 1, 3, 2)), 0.25);
        Node mask = new Graphs.Stored(DType.FLOAT16, Layout.of(2, 1, 1, 16));
        Node softmax = softmax(apply(ADD, mask, Node.matmul(queries, keys, true)), LAST_OF_FOUR);
        Node weights = apply(Op.WHERE, apply(Op.NOT_EQUAL, softmax, softmax), Node.real(DType.FLOAT16, 0), softmax);
        Node mixed = Node.matmul(weights, new Graphs.Stored(DType.FLOAT16, Layout.of(2, 3, 16, 8)), true);

        assertThat(kernels(mixed.view(Layout.of(2, 3, 16, 8).select(0, 2, 1, 3))))
                .startsWith("map(attention) 4>1");
        assertThat(schedule(mixed).kernels().get(0).inputs().get(3).layout().strides())
                .containsExactly(16, 0, 0, 1);
    }

    @Test
    void whatOnlyLooksLikeAttentionOrMustKeepItsBitsIsLeftAlone() {
        for (Node each : List.of(
                attention(DType.FLOAT16, false, LAST_OF_FOUR),
                attention(DType.FLOAT32, true, LAST_OF_FOUR),
                attention(DType.FLOAT16, true, LAST_OF_FOUR >> 1))) {
            assertThat(kernels(each)).startsWith("map(matmul) 2>1").endsWith("map(matmul) 2>1");
        }
    }

    private static Node attention(DType type, boolean mayReorder, long axis) {
        Node queries = new Graphs.Stored(type, Layout.of(2, 3, 16, 8));
        Node keys = new Graphs.Stored(type, Layout.of(2, 3, 16, 8).select(0, 1, 3, 2));
        Node scores = times(Node.matmul(queries, keys, mayReorder), 0.3);
        return Node.matmul(softmax(scores, axis), new Graphs.Stored(type, Layout.of(2, 3, 16, 8)), mayReorder);
    }

    /** Whichever axis is reduced, the result is repeated along the last. */
    private static Node softmax(Node scores, long axis) {
        Layout perRow = Layout.of(2, 3, 16, 1);
        Node terms =
                apply(EXP, apply(SUBTRACT, scores, scores.reduce(MAX, axis, 1).view(perRow)));
        return apply(DIVIDE, terms, terms.reduce(SUM, axis, 1).view(perRow));
    }
}
