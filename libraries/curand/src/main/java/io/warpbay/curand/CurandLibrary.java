package io.warpbay.curand;

import io.warpbay.internal.library.LibraryGateway;
import io.warpbay.internal.library.Support;
import io.warpbay.internal.library.VendorLibrary;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.loader.PresetCalls;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.random.RandomArrays;
import java.util.List;
import org.osgi.annotation.bundle.Capability;
import org.osgi.service.component.annotations.Component;

/** Offers cuRAND. */
@Component(service = {VendorLibrary.class, LibraryState.class})
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.random.RandomArrays")
public final class CurandLibrary extends VendorLibrary<RandomArrays, Curand> {
    private static final String BOUND = "io.warpbay.curand.bound.PresetCurand";

    /** Called by Declarative Services. */
    public CurandLibrary() {
        super("curand", RandomArrays.class, Support.EVERYWHERE);
    }

    @Override
    protected Curand bind(BoundToolkit toolkit) {
        return toolkit.bind(name(), Curand.class, BOUND);
    }

    @Override
    protected List<String> symbols() {
        return PresetCalls.of(Curand.class, BOUND, name());
    }

    @Override
    protected RandomArrays serve(LibraryGateway<Curand> gateway) {
        return new Distributions((target, seed) -> gateway.run(
                target.device(),
                call -> call.submit(
                        List.of(),
                        List.of(target),
                        on -> call.library().fill(on.handle(), seed, target.dtype(), on.at(target), target.size()))));
    }
}
