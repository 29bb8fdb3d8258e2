package io.warpbay.engine.scope;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.fft.Fft;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.solver.Solver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the library that serves a device. */
public record Libraries(List<ArrayLibrary> installed) {
    private static final Map<Class<?>, String> BUNDLES =
            Map.of(Solver.class, "cusolver", Fft.class, "cufft", Lambda.Translator.class, "kernel");

    <T> T require(Class<T> type, Device device) {
        return find(type, device).orElseThrow(() -> {
            String name = BUNDLES.get(type);
            return new WarpbayException((type == Lambda.Translator.class
                            ? "A function in Java needs the translator"
                            : "On " + device.id() + " this needs " + name)
                    + ". "
                    + installed.stream()
                            .flatMap(library -> library.whyNot(type, device).stream())
                            .findFirst()
                            .orElse("Its bundle is not running: add the dependency io.warpbay:warpbay-embed-" + name
                                    + ", or in a container install warpbay-" + name + "."));
        });
    }

    /** Returns what a library makes of a job that can also be done without it. */
    public <T, R> Optional<R> attempt(Class<T> type, Device device, Function<T, R> job) {
        while (true) {
            try {
                return find(type, device).map(job);
            } catch (ArrayLibrary.Withdrawn swappedMeanwhile) {
                Thread.onSpinWait();
            }
        }
    }

    private <T> Optional<T> find(Class<T> type, Device device) {
        for (ArrayLibrary library : installed) {
            Optional<T> service = library.serve(type, device);
            if (service.isPresent()) {
                return service;
            }
        }
        return Optional.empty();
    }
}
