package io.warpbay.osgi.machines;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.warpbay.array.ArrayService;
import io.warpbay.blas.Blas;
import io.warpbay.dnn.Dnn;
import io.warpbay.osgi.Container;
import io.warpbay.standin.StandIn;
import io.warpbay.tensor.Tensors;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;

/** A GPU of capability 7.2, on CUDA 12. */
@RunWith(PaxExam.class)
public class XavierTest extends Container {
    @Configuration
    public Option[] configuration() {
        return everyLibraryWith(StandIn.driverOf("xavier"));
    }

    @Test
    public void itHasCublasButNeitherCudnnNorCutensor() throws Exception {
        await(ArrayService.class);
        assertTrue(has(Blas.class));
        assertFalse(has(Dnn.class) || has(Tensors.class));
        assertTrue(reasonOf("cudnn"), reasonOf("cudnn").contains("Jetsons of capability 8.7 and newer, not 7.2"));
    }
}
