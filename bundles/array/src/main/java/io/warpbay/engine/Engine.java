package io.warpbay.engine;

import io.warpbay.array.DType;
import io.warpbay.device.Device;
import io.warpbay.engine.graph.Graph;
import io.warpbay.internal.backend.MatmulLibrary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;

/** What all bundles' arrays share: one graph for each device, the libraries, and the safety net. */
@Component(service = Engine.class)
public final class Engine {
    private final SafetyNet safetyNet = new SafetyNet();
    private final Map<Device, Graph> graphs = new WeakHashMap<>();

    @Reference(policy = ReferencePolicy.DYNAMIC)
    private final List<MatmulLibrary> matmulLibraries = new CopyOnWriteArrayList<>();

    SafetyNet safetyNet() {
        return safetyNet;
    }

    synchronized Graph graphOf(Device device) {
        return graphs.computeIfAbsent(device, unused -> new Graph(safetyNet::sweep));
    }

    Optional<MatmulLibrary> matmulLibrary(Device device, DType type) {
        return matmulLibraries.stream()
                .filter(library -> library.serves(device, type))
                .findFirst();
    }
}
