package io.warpbay.system.hosts;

import java.nio.file.Path;
import org.osgi.framework.Bundle;

/**
 * Starts the example bundle in a framework, and runs its command if that appears. Its arguments are the seconds to
 * wait, and the folders that {@link ContainerHost} takes.
 */
public final class PoissonHost {
    private PoissonHost() {}

    public static void main(String[] args) throws Exception {
        try (Container container = Container.with(Path.of(args[1]), "cusparse")) {
            Bundle example = container.install(Path.of(args[2], "warpbay-example-osgi.jar"));
            container.startAll();
            for (int wait = 0;
                    wait < 10 * Integer.parseInt(args[0]) && example.getRegisteredServices() == null;
                    wait++) {
                Thread.sleep(100);
            }
            if (example.getRegisteredServices() == null) {
                System.out.println("The bundle has started, without its command");
                return;
            }
            Object command = example.getBundleContext().getService(example.getRegisteredServices()[0]);
            String answer =
                    (String) command.getClass().getMethod("solve", int.class).invoke(command, 511);
            System.out.println(answer);
            // The Fourier series of the exact solution gives 0.0736714.
            Footprint.require(answer.matches("peak 0\\.073671 after \\d+ steps on cuda:0"), answer);
        }
    }
}
