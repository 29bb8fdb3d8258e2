package io.warpbay.cpu.program;

import static java.util.Objects.requireNonNull;

import io.warpbay.cpu.loops.Values;
import io.warpbay.cpu.reduce.Accumulators;
import io.warpbay.internal.compiler.kernel.Op;
import io.warpbay.internal.compiler.kernel.Rows;
import io.warpbay.internal.compiler.kernel.Stages;
import io.warpbay.internal.compiler.kernel.Step;
import io.warpbay.internal.compiler.layout.ReducedAxes;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.memory.Iteration;
import io.warpbay.internal.program.Program;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A program with reductions, cut into tiles of rows and parts of their values. The cuts depend on the form of the rows
 * alone, and parts are merged in order, so the result is the same on any number of cores. All passes over a tile follow
 * each other, while it lies in the cache.
 */
public final class TiledReduction {
    /** A part of a tile of columns has many results to keep and merge, so it takes more values. */
    private static final int LONGER_COLUMNS = 32;

    private final Program program;
    private final List<Stages.Pass> passes;
    private final Rows rows;
    private final Iteration overElements;
    private final Iteration overRows;
    private final int tileWidth;
    private final int partLength;

    public TiledReduction(Program program) {
        this.program = program;
        passes = program.steps().stages().passes();
        rows = requireNonNull(program.rows());
        ReducedAxes axes = rows.axesOf(program.space());
        IntStream kept = Arrays.stream(axes.kept());
        IntStream reduced = Arrays.stream(axes.reduced());
        overElements = new Iteration(
                program.space(),
                (rows.areColumns() ? IntStream.concat(reduced, kept) : IntStream.concat(kept, reduced)).toArray(),
                program.views());
        overRows = new Iteration(program.space(), axes.kept(), program.views());
        tileWidth = (int)
                Math.min(Values.BLOCK, rows.areColumns() ? rows.count() : Math.max(1, Values.GRAIN / rows.length()));
        partLength = (rows.areColumns() ? LONGER_COLUMNS : 1) * Values.GRAIN / tileWidth;
    }

    public void run(Workers workers) {
        long tiles = Workers.pieces(rows.count(), tileWidth);
        int parts = Math.toIntExact(Workers.pieces(rows.length(), partLength));
        if (parts == 1 || passes.size() > 1 || !passes.get(0).rowSteps().isEmpty()) {
            workers.forEach(tiles, () -> new Tile()::runWhole);
            return;
        }
        Accumulators[][] partial = new Accumulators[Math.toIntExact(tiles * parts)][];
        workers.forEach(tiles * parts, () -> {
            Tile tile = new Tile();
            return piece ->
                    partial[(int) piece] = tile.at(piece / parts).part(passes.get(0), piece % parts * partLength, 1);
        });
        Tile tile = new Tile();
        for (int first = 0; first < partial.length; first += parts) {
            for (int part = 1; part < parts; part++) {
                merge(partial[first], partial[first + part]);
            }
            tile.at(first / parts).conclude(passes.get(0), partial[first]);
            tile.finish();
        }
    }

    private static void merge(Accumulators[] totals, Accumulators[] next) {
        for (int i = 0; i < totals.length; i++) {
            totals[i].merge(next[i]);
        }
    }

    /** The rows that one thread is working on. */
    private final class Tile {
        private final Evaluator ofElements = new Evaluator(program, overElements);
        private final Evaluator ofRows = new Evaluator(program, overRows);
        private long firstRow;
        private int width;

        Tile at(long tile) {
            firstRow = tile * tileWidth;
            width = (int) Math.min(tileWidth, rows.count() - firstRow);
            return this;
        }

        void runWhole(long tile) {
            at(tile);
            for (Stages.Pass pass : passes) {
                ofRows.run(pass.rowSteps(), firstRow, width);
                conclude(pass, allParts(pass, 1));
            }
            finish();
        }

        void conclude(Stages.Pass pass, Accumulators[] totals) {
            for (int i = 0; i < totals.length; i++) {
                int own = i;
                ofRows.set(pass.reductions().get(i), totals[i].finish(scale -> allParts(pass, scale)[own]), width);
            }
        }

        void finish() {
            ofRows.run(program.steps().stages().lastRowSteps(), firstRow, width);
        }

        Accumulators[] part(Stages.Pass pass, long firstValue, double scale) {
            int length = (int) Math.min(partLength, rows.length() - firstValue);
            Accumulators[] totals = new Accumulators[pass.reductions().size()];
            for (int i = 0; i < totals.length; i++) {
                Step step = program.steps().get(pass.reductions().get(i));
                totals[i] = Accumulators.of(program, step, width, rows.length(), firstValue, scale);
            }
            if (!rows.areColumns()) {
                fold(pass, totals, firstRow * rows.length() + firstValue, width * length);
            } else if (width == rows.count()) {
                fold(pass, totals, firstValue * rows.count(), width * length);
            } else {
                for (long value = firstValue; value < firstValue + length; value++) {
                    fold(pass, totals, value * rows.count() + firstRow, width);
                }
            }
            return totals;
        }

        private Accumulators[] allParts(Stages.Pass pass, double scale) {
            Accumulators[] totals = part(pass, 0, scale);
            for (long first = partLength; first < rows.length(); first += partLength) {
                merge(totals, part(pass, first, scale));
            }
            return totals;
        }

        /** Runs a pass for steps that follow each other in the walk. */
        private void fold(Stages.Pass pass, Accumulators[] totals, long start, int steps) {
            for (long block = start; block < start + steps; block += Values.BLOCK) {
                int count = (int) Math.min(Values.BLOCK, start + steps - block);
                if (passes.size() > 1) {
                    ofElements.useBlock((int) ((block - firstRow * rows.length()) / Values.BLOCK));
                }
                spread(pass, block, count);
                ofElements.run(pass.freshSteps(), block, count);
                ofElements.run(pass.stores(), block, count);
                for (int i = 0; i < totals.length; i++) {
                    Accumulators total = totals[i];
                    Values values = ofElements.valuesOf(
                            program.steps().get(pass.reductions().get(i)).a());
                    forEachLine(
                            block,
                            count,
                            rows.areColumns()
                                    ? (at, length, row, place) -> total.foldAcross(values, at, length, row, place)
                                    : (at, length, row, place) -> total.foldAlong(values, at, length, row, place));
                }
            }
        }

        private void spread(Stages.Pass pass, long block, int count) {
            for (int number : pass.freshSteps()) {
                Step step = program.steps().get(number);
                if (step.op() == Op.SPREAD) {
                    Values elements = ofElements.valuesOf(number);
                    Values values = ofRows.valuesOf(step.a());
                    forEachLine(block, count, (at, length, row, place) -> elements.fill(at, length, values, row));
                }
            }
        }

        private void forEachLine(long block, int count, Line action) {
            boolean across = rows.areColumns();
            long lineLength = across ? rows.count() : rows.length();
            long line = block / lineLength;
            long place = block % lineLength;
            for (int at = 0; at < count; line++, place = 0) {
                int length = (int) Math.min(count - at, lineLength - place);
                action.accept(at, length, (int) ((across ? place : line) - firstRow), across ? line : place);
                at += length;
            }
        }
    }

    /** Elements of a block that lie side by side, with the row in the tile and the place in it of the first. */
    private interface Line {
        void accept(int at, int length, int row, long place);
    }
}
