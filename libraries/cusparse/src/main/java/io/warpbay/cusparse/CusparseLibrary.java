package io.warpbay.cusparse;

import io.warpbay.internal.library.Checked;
import io.warpbay.internal.library.LibraryGateway;
import io.warpbay.internal.library.Support;
import io.warpbay.internal.library.VendorLibrary;
import io.warpbay.internal.loader.BoundToolkit;
import io.warpbay.internal.runtime.LibraryState;
import io.warpbay.internal.sparse.SparseService;
import io.warpbay.sparse.Sparse;
import java.util.List;
import org.osgi.annotation.bundle.Capability;
import org.osgi.service.component.annotations.Component;

/** Offers cuSPARSE. */
@Component(service = {VendorLibrary.class, LibraryState.class})
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=io.warpbay.sparse.Sparse")
public final class CusparseLibrary extends VendorLibrary<Sparse, Cusparse> {
    /** Called by Declarative Services. */
    public CusparseLibrary() {
        super("cusparse", Sparse.class, Support.EVERYWHERE);
    }

    @Override
    protected Cusparse bind(BoundToolkit toolkit) {
        return new Cusparse(new Checked(
                toolkit.functions(name(), Header.SYMBOLS), "cusparseGetErrorName", "cusparseGetErrorString"));
    }

    @Override
    protected List<String> symbols() {
        return Header.SYMBOLS;
    }

    @Override
    protected Sparse serve(LibraryGateway<Cusparse> gateway) {
        return new SparseService(new Kernels(gateway));
    }
}
