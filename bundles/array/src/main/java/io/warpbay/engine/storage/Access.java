package io.warpbay.engine.storage;

import io.warpbay.engine.fault.TaintMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The right to read some blocks and write others while the graph's lock is not held. All are taken at once or not at
 * all, so no two threads can wait for each other. Those who must wait take turns in the order in which they came.
 */
public final class Access implements AutoCloseable {
    private static final Storage[] NO_STORAGES = {};

    private final GraphState state;
    private final Source[] sources;
    private final Storage[] storages;
    private final int reads;

    /** Where those are, the ones that are only read first. Until the access is held, they may move. */
    private Block[] blocks;

    /** What it has come to read since it is held. */
    private List<Block> further = List.of();

    private boolean held;

    /** Asks to read an expression and the first {@code reads} storages, and to write the others. All must be held. */
    public Access(GraphState state, @Nullable Expression expression, Storage[] storages, int reads) {
        this(state, expression == null ? Expression.NO_SOURCES : expression.sources, storages, reads);
    }

    private Access(GraphState state, Source[] sources, Storage[] storages, int reads) {
        this.state = state;
        this.sources = sources;
        this.storages = storages;
        this.reads = sources.length + reads;
        this.blocks = new Block[sources.length + storages.length];
    }

    public Access(GraphState state, Expression expression) {
        this(state, expression, NO_STORAGES, 0);
    }

    public Access(GraphState state, List<Expression> expressions) {
        this(
                state,
                expressions.stream()
                        .flatMap(each -> Stream.of(each.sources))
                        .distinct()
                        .toArray(Source[]::new),
                NO_STORAGES,
                0);
    }

    /** Takes the access unless it is held, after those who asked earlier for anything that conflicts with it. */
    public Access acquire() {
        if (!held && !tryAcquire()) {
            state.waiting.add(this);
            try {
                do {
                    state.await();
                } while (!tryAcquire());
            } finally {
                state.waiting.remove(this);
                state.signal();
            }
        }
        return this;
    }

    public boolean tryAcquire() {
        for (int i = reads - sources.length; i < storages.length; i++) {
            storages[i].checkWritable();
        }
        locate();
        if (!isFree() || mustGiveWay()) {
            return false;
        }
        for (int i = 0; i < blocks.length; i++) {
            if (i < reads) {
                blocks[i].readers++;
                blocks[i].references++;
            } else {
                startWriting(blocks[i]);
            }
        }
        held = true;
        return true;
    }

    /** Extends an access that is held to a block that nobody else knows yet. */
    public void writingNew(Block block) {
        blocks = Arrays.copyOf(blocks, blocks.length + 1);
        blocks[blocks.length - 1] = block;
        startWriting(block);
    }

    /** Extends an access that is held to reading a block, unless that would take a wait or keep a writer waiting. */
    public boolean tryReading(Block block) {
        if (block.writing || state.waiting.stream().anyMatch(other -> other.writes(block))) {
            return false;
        }
        block.readers++;
        block.references++;
        further = further.isEmpty() ? new ArrayList<>() : further;
        further.add(block);
        return true;
    }

    public boolean isTainted() {
        for (Block block : blocks) {
            if (block.taints != TaintMap.NONE) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        held = false;
        for (int i = 0; i < blocks.length; i++) {
            if (i < reads) {
                blocks[i].readers--;
            } else {
                blocks[i].writing = false;
            }
            state.release(blocks[i]);
        }
        for (int i = 0; i < further.size(); i++) {
            further.get(i).readers--;
            state.release(further.get(i));
        }
        state.signal();
    }

    private boolean writes(Block block) {
        locate();
        return Arrays.asList(blocks).subList(reads, blocks.length).contains(block);
    }

    private void startWriting(Block block) {
        block.writing = true;
        block.references++;
        block.writtenAt = state.tick();
    }

    private void locate() {
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = i < sources.length ? sources[i].block : storages[i - sources.length].block();
        }
    }

    private boolean isFree() {
        for (int i = 0; i < blocks.length; i++) {
            if (blocks[i].writing || (i >= reads && blocks[i].readers > 0)) {
                return false;
            }
        }
        return true;
    }

    private boolean mustGiveWay() {
        for (int i = 0; i < state.waiting.size() && state.waiting.get(i) != this; i++) {
            if (conflictsWith(state.waiting.get(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean conflictsWith(Access earlier) {
        earlier.locate();
        for (int i = 0; i < blocks.length; i++) {
            for (int other = i < reads ? earlier.reads : 0; other < earlier.blocks.length; other++) {
                if (blocks[i] == earlier.blocks[other]) {
                    return true;
                }
            }
        }
        return false;
    }
}
