package io.warpbay.engine.service;

import io.warpbay.array.Compiled;
import io.warpbay.array.DevicePointer;
import io.warpbay.array.HostBuffer;
import io.warpbay.array.NDArray;
import io.warpbay.array.Recording;
import io.warpbay.array.Scope;
import io.warpbay.array.StreamPolicy;
import io.warpbay.device.Device;
import io.warpbay.engine.graph.Graph;
import io.warpbay.engine.io.Exchange;
import io.warpbay.engine.io.FileOps;
import io.warpbay.engine.io.NestedArrays;
import io.warpbay.engine.io.PinnedBuffer;
import io.warpbay.engine.ops.create.CreationOps;
import io.warpbay.engine.ops.create.JoiningOps;
import io.warpbay.engine.ops.linalg.Einsum;
import io.warpbay.engine.ops.random.RandomOps;
import io.warpbay.engine.ops.signal.WindowOps;
import io.warpbay.engine.ops.sort.Lexsort;
import io.warpbay.engine.record.CompiledFunction;
import io.warpbay.engine.record.ScopeRecording;
import io.warpbay.engine.scope.ArrayScope;
import io.warpbay.engine.scope.Engine;
import io.warpbay.engine.scope.GraphArray;
import io.warpbay.engine.scope.Ownership;
import io.warpbay.engine.storage.Handle;
import io.warpbay.internal.device.ComputeDevice;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The scope that programs get: the core, and the operations that begin at a scope. */
final class ScopeImpl extends ArrayScope implements CreationOps, FileOps, JoiningOps, RandomOps, WindowOps {
    ScopeImpl(Engine engine, ComputeDevice device, Ownership ownership, @Nullable ArrayScope parent) {
        super(engine, device, ownership, parent);
    }

    @Override
    public GraphArray arrayOf(Handle handle) {
        return new ArrayImpl(this, handle);
    }

    @Override
    protected ArrayScope nested(ComputeDevice device, Ownership ownership) {
        return new ScopeImpl(engine(), device, ownership, this);
    }

    /** Opens one for a tenant on a device's shared queue, or a new one. */
    static ScopeImpl open(
            Engine engine,
            Ownership.Children siblings,
            String tenant,
            Device device,
            StreamPolicy stream,
            @Nullable ArrayScope parent) {
        if (!(device instanceof ComputeDevice own)) {
            throw new IllegalArgumentException(
                    "The device " + device.id() + " is not from this Warpbay; take one from its DeviceService");
        }
        engine.lostScopes().sweep();
        Graph graph = engine.graphOf(own, new ScopedLibraryRunner(engine));
        graph.freeLost();
        return new ScopeImpl(
                engine,
                own,
                siblings.open(graph, own, engine.accountOf(tenant, own), own.sharedQueue(), stream),
                parent);
    }

    @Override
    public Scope openScope(Device device) {
        return device == device()
                ? openScope()
                : open(engine(), children(), owner().account.tenant, device, StreamPolicy.SHARED, this);
    }

    @Override
    public NDArray wrap(DevicePointer pointer) {
        refuseInRecording("Wrapping memory");
        return Exchange.wrap(receiver(), pointer);
    }

    @Override
    public NDArray array(Object[] rows) {
        return NestedArrays.read(this, rows);
    }

    @Override
    public NDArray lexsort(NDArray... keys) {
        return Lexsort.of(newestWith(keys), keys);
    }

    @Override
    public NDArray einsum(String subscripts, NDArray... operands) {
        return Einsum.of(this, subscripts, operands);
    }

    @Override
    public HostBuffer hostBuffer(int bytes) {
        refuseInRecording("Allocating a host buffer");
        ArrayScope on = receiver();
        return new PinnedBuffer(on.arrayOf(graph().createOnHost(on.owner(), bytes)));
    }

    @Override
    public Recording record(Runnable work) {
        Recording recording = new ScopeRecording(this, work);
        recording.replay();
        return recording;
    }

    @Override
    public Compiled compile(Function<List<NDArray>, List<NDArray>> function) {
        graph().checkOpen(owner());
        return new CompiledFunction(this, function);
    }
}
