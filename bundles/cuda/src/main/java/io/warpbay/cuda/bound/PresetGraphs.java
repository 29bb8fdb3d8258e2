package io.warpbay.cuda.bound;

import static io.warpbay.cuda.bound.PresetDriver.check;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.global.cudart;

/** Turns captured work into a graph that can be launched, which needs CUDA 11.4 or later. */
final class PresetGraphs {
    private PresetGraphs() {}

    /** Ends a capture, and returns its executable graph. */
    static long end(CUstream_st stream) {
        CUgraph_st graph = new CUgraph_st();
        check("cuStreamEndCapture", cudart.cuStreamEndCapture(stream, graph));
        try {
            CUgraphExec_st executable = new CUgraphExec_st();
            check("cuGraphInstantiate", instantiate(executable, graph));
            return executable.address();
        } finally {
            cudart.cuGraphDestroy(graph);
        }
    }

    private static int instantiate(CUgraphExec_st executable, CUgraph_st graph) {
        // One function of the driver: cuGraphInstantiateWithFlags in presets of CUDA 11, and cuGraphInstantiate since.
        List<Class<?>> parameters = List.of(CUgraphExec_st.class, CUgraph_st.class, long.class);
        Method function = Stream.of(cudart.class.getMethods())
                .filter(method -> method.getName().startsWith("cuGraphInstantiate")
                        && List.of(method.getParameterTypes()).equals(parameters))
                .findFirst()
                .orElseThrow();
        try {
            return (int) function.invoke(null, executable, graph, 0L);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError(function.toString(), failure);
        }
    }
}
