package io.warpbay.engine.io;

import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.graph.Snapshots;
import io.warpbay.engine.io.file.ArrayValues;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.compiler.layout.Layout;
import io.warpbay.internal.memory.Buffers;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One of the {@link Snapshots}, for as long as a file or another device takes to get it. */
public record ArraySnapshot(Graph graph, Handle handle) implements ArrayValues {
    /** Gives {@code user} the values that some arrays have now, whatever is written to them meanwhile. */
    public static void using(List<NDArray> arrays, Consumer<List<ArrayValues>> user) {
        List<GraphArray> originals = arrays.stream().map(GraphArray::of).toList();
        originals.forEach(array -> array.scope().refuseInRecording("Reading values"));
        NavigableMap<Integer, ArraySnapshot> taken = new TreeMap<>();
        try {
            IntStream.range(0, originals.size())
                    .boxed()
                    .collect(Collectors.groupingBy(i -> originals.get(i).scope().graph()))
                    .forEach((graph, places) -> {
                        Iterator<Handle> copies = Snapshots.take(
                                        graph,
                                        places.stream()
                                                .map(i -> originals.get(i).handle())
                                                .toList())
                                .iterator();
                        places.forEach(i -> taken.put(i, new ArraySnapshot(graph, copies.next())));
                    });
            user.accept(List.copyOf(taken.values()));
        } finally {
            taken.values().forEach(ArraySnapshot::close);
            Reference.reachabilityFence(originals);
        }
    }

    @Override
    public DType type() {
        return handle.type();
    }

    @Override
    public Layout shape() {
        return handle.layout();
    }

    @Override
    public void read(long start, ByteBuffer target) {
        long count = target.remaining() / type().bytes();
        Snapshots.read(graph, handle, start, count, Buffers.view(target, type()));
        if (start + count == shape().size()) {
            close(); // the next array of an archive may need the room
        }
    }

    private void close() {
        graph.close(handle);
    }
}
