package io.warpbay.engine.graph;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.engine.storage.Access;
import io.warpbay.engine.storage.Block;
import io.warpbay.engine.storage.Expression;
import io.warpbay.engine.storage.GraphState;
import io.warpbay.engine.storage.Owner;
import io.warpbay.engine.storage.Place;
import io.warpbay.engine.storage.Source;
import io.warpbay.engine.storage.Storage;
import io.warpbay.engine.storage.TaintFlow;
import io.warpbay.internal.compiler.graph.FlatGraph;
import io.warpbay.internal.compiler.graph.Node;
import io.warpbay.internal.compiler.graph.SignatureWriter;
import io.warpbay.internal.compiler.kernel.Kernel;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Schedule;
import io.warpbay.internal.memory.Memory;
import io.warpbay.internal.memory.View;
import io.warpbay.internal.program.Program;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One run of a graph's schedule. It is made, walked and closed with the graph's lock held, and runs outside it.
 *
 * <p>A value that the schedule stores on the way {@linkplain Intermediates may go} to its array if that is open, and a
 * graph then reads it from there.
 */
final class Evaluation implements AutoCloseable {
    private static final Block[] NO_BLOCKS = {};

    private final Evaluator evaluator;
    private final GraphState state;
    private final SignatureWriter writer;
    private final Owner payer;
    private final Access access;
    private @Nullable FlatGraph graph;
    private Schedules.@Nullable Entry entry;
    private List<Schedule.Buffer> buffers = List.of();
    /** Null until it is needed, which with a single kernel is seldom. */
    private @Nullable Intermediates intermediates;

    private boolean missesValues;

    /** For each buffer, its memory while this has it. */
    private @Nullable Block[] blocks = NO_BLOCKS;

    private @Nullable View target;
    private boolean done;

    Evaluation(Evaluator evaluator, Owner payer, Access access, SignatureWriter writer) {
        this.evaluator = evaluator;
        this.state = evaluator.state;
        this.writer = writer;
        this.payer = payer;
        this.access = access;
    }

    /** Takes the graph, once its sources are where they will stay. */
    void walk(Walk flatten) {
        graph = flatten.with(this::storedOrSame, writer);
        if (missesValues) {
            intermediates().noteMissed(stored -> flatten.with(stored, new SignatureWriter()));
        }
    }

    /** Computes results, which can then be {@linkplain #take taken}. */
    void run() {
        run(null);
    }

    /** Computes an assignment. */
    void writeTo(View output) {
        target = output;
        run(null);
    }

    /** Computes what an operand needs, and hands the last kernel to the operation that takes its steps. */
    void run(@Nullable Consumer<Program> taker) {
        FlatGraph own = requireNonNull(graph);
        entry = evaluator.schedules.of(own.signature(), this::prepare);
        Schedule schedule = entry.schedule();
        List<Kernel> kernels = schedule.kernels();
        buffers = schedule.buffers();
        blocks = new Block[buffers.size()];
        Function<Kernel.Operand, View> views = this::viewOf;
        for (int number = 0; number < kernels.size(); number++) {
            Kernel kernel = kernels.get(number);
            Op call = kernel.libraryCall();
            if (call != null) {
                callLibrary(call, kernel);
            } else if (kernel.outputs().isEmpty()) {
                requireNonNull(taker).accept(Program.of(kernel, own, views));
            } else if (kernel.rows() == null) {
                payer.queue().map(Program.of(kernel, own, views));
            } else {
                payer.queue()
                        .reduce(
                                Program.of(kernel, own, views),
                                (bytes, source) -> evaluator.allocator.allocate(payer, bytes, source));
            }
            // What the last kernel reads is held to the end either way.
            if (number < kernels.size() - 1) {
                freeAfter(number, kernel.inputs());
            }
        }
        done = true;
    }

    /** Returns the block of a buffer, with its one reference. */
    Block take(int buffer) {
        Block block = requireNonNull(blocks[buffer]);
        blocks[buffer] = null;
        return state.admit(payer, block);
    }

    /** Gives a storage the block that has an expression's values. */
    void store(Storage storage, Expression value, Block block) {
        state.store(storage, value, block, storage.payer != null && payer.pass() == null);
        if (TaintFlow.isNeeded(payer, access)) {
            TaintFlow.derive(payer, Place.of(value), List.of(storage.place()));
        }
    }

    @Override
    public void close() {
        for (int buffer = 0; buffer < blocks.length; buffer++) {
            Block block = blocks[buffer];
            Storage storage = done ? arrayFor(buffer) : null;
            if (block != null && storage != null && storage.expression != null && !storage.busy) {
                store(storage, storage.expression, take(buffer));
            } else if (block != null) {
                state.release(block);
            } else if (storage != null && intermediates != null) {
                intermediates.watchIfFreed(requireNonNull(entry), buffer, storage);
            }
        }
        evaluator.giveBack(writer);
    }

    /** Lets the device compile a new schedule's kernels side by side, before any buffer has its memory. */
    private void prepare(Schedule schedule) {
        FlatGraph own = requireNonNull(graph);
        Function<Kernel.Operand, View> views =
                operand -> operand.array() < own.inputCount() || (target != null && operand.array() == own.inputCount())
                        ? viewOf(operand)
                        : new View(Memory.EMPTY, operand.type(), operand.layout());
        payer.queue()
                .prepare(schedule.kernels().stream()
                        .filter(kernel -> !kernel.outputs().isEmpty() && kernel.libraryCall() == null)
                        .map(kernel -> Program.of(kernel, own, views))
                        .toList());
    }

    private void callLibrary(Op call, Kernel kernel) {
        FlatGraph own = requireNonNull(graph);
        blocks[kernel.outputs().get(0).array() - own.inputCount()] = evaluator.libraries.run(
                payer,
                call,
                kernel.inputs().stream().map(this::viewOf).toList(),
                kernel.constants().stream()
                        .mapToDouble(constant -> Double.longBitsToDouble(own.bitsOf(constant)))
                        .toArray());
    }

    private Node storedOrSame(Node node) {
        Storage storage = Storage.holding(node);
        missesValues |= storage != null && storage.onMissed != null;
        return storage != null && storage.isAsComputed() && access.tryReading(storage.block())
                ? new Source(storage.block(), storage.type, storage.layout)
                : node;
    }

    private View viewOf(Kernel.Operand operand) {
        FlatGraph own = requireNonNull(graph);
        int array = operand.array();
        if (array == Kernel.Operand.NONE) {
            return new View(Memory.NONE, operand.type(), operand.layout());
        }
        if (array < own.inputCount()) {
            Source source = (Source) own.input(array);
            return new View(
                    source.block.memory, operand.type(), operand.layout().shiftedBy(source.layout.offset()));
        }
        if (target != null && array == own.inputCount()) {
            return new View(
                    target.memory(),
                    operand.type(),
                    operand.layout().shiftedBy(target.layout().offset()));
        }
        return new View(blockOf(array - own.inputCount()).memory, operand.type(), operand.layout());
    }

    private Block blockOf(int buffer) {
        Block block = blocks[buffer];
        if (block == null) {
            DType type = buffers.get(buffer).type();
            long size = buffers.get(buffer).size();
            block = evaluator.allocator.allocate(
                    payer, size * type.bytes(), () -> payer.queue().allocate(type, size));
            blocks[buffer] = block;
        }
        return block;
    }

    private void freeAfter(int kernel, List<Kernel.Operand> read) {
        for (int i = 0; i < read.size(); i++) {
            int buffer = read.get(i).array() - requireNonNull(graph).inputCount();
            Block block = buffer < 0 ? null : blocks[buffer];
            if (block == null || buffers.get(buffer).lastReader() != kernel) {
                continue;
            }
            // Without the lock the array is only a hint, which closing checks.
            Storage array = arrayFor(buffer);
            if (array == null || !intermediates().keeps(requireNonNull(entry), buffer, array)) {
                blocks[buffer] = null;
                block.close();
            }
        }
    }

    private Intermediates intermediates() {
        if (intermediates == null) {
            intermediates = new Intermediates();
        }
        return intermediates;
    }

    private @Nullable Storage arrayFor(int buffer) {
        int value = buffers.get(buffer).value();
        return value < 0 ? null : Storage.holding(requireNonNull(graph).value(value));
    }

    /** Goes through a graph, given what stands in for each node that has an array. */
    interface Walk {
        FlatGraph with(UnaryOperator<Node> stored, SignatureWriter writer);
    }
}
