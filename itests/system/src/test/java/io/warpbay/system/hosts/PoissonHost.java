package io.warpbay.system.hosts;

import java.nio.file.Path;
import org.osgi.framework.Bundle;

/**
 * Starts the example bundle in a framework, and runs its command. Its arguments are an odd number of points on a side,
 * and the folders that {@link ContainerHost} takes.
 */
public final class PoissonHost {
    private PoissonHost() {}

    public static void main(String[] args) throws Exception {
        int side = Integer.parseInt(args[0]);
        try (Container container = Container.with(Path.of(args[1]), "cusparse")) {
            Bundle example = container.install(Path.of(args[2], "warpbay-example-osgi.jar"));
            container.startAll();
            for (int wait = 0; wait < 600 && example.getRegisteredServices() == null; wait++) {
                Thread.sleep(100);
            }
            Footprint.require(example.getRegisteredServices() != null, "The bundle has started, without its command");
            Object command = example.getBundleContext().getService(example.getRegisteredServices()[0]);
            String answer =
                    (String) command.getClass().getMethod("solve", int.class).invoke(command, side);
            System.out.println(answer);
            // The Fourier series of the exact solution gives the first term, and the stencil's error the second.
            double expected = 0.0736714 - 0.058 / (side + 1) / (side + 1);
            Footprint.require(Math.abs(Double.parseDouble(answer.split(" ", 3)[1]) - expected) < 7e-7, answer);
        }
    }
}
