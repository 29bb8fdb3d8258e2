package io.warpbay.osgi.machines;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import io.warpbay.array.ArrayService;
import io.warpbay.dnn.Dnn;
import io.warpbay.osgi.Container;
import io.warpbay.standin.StandIn;
import io.warpbay.tensor.Tensors;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;

/** A GPU of capability 8.7, on CUDA 12. */
@RunWith(PaxExam.class)
public class OrinTest extends Container {
    @Configuration
    public Option[] configuration() {
        return everyLibraryWith(StandIn.driverOf("orin"));
    }

    @Test
    public void onCuda12ItHasCudnnButNotCutensor() throws Exception {
        await(ArrayService.class);
        assertTrue(has(Dnn.class));
        assertFalse(has(Tensors.class));
        assertTrue(reasonOf("cutensor"), reasonOf("cutensor").contains("from CUDA 13 on, not for 12.9"));
    }
}
