package io.warpbay.cuda.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.WarpbayException;
import io.warpbay.cuda.driver.Cubin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a toolkit's {@code nvdisasm}. */
final class Disassembler {
    private Disassembler() {}

    static Optional<Path> in(Path toolkit) {
        return Stream.of("nvdisasm", "nvdisasm.exe")
                .map(toolkit.resolve("bin")::resolve)
                .filter(Files::isExecutable)
                .findFirst();
    }

    static String run(Path program, Cubin cubin) {
        try {
            Path file = Files.createTempFile("warpbay-", ".cubin");
            try {
                Files.write(file, cubin.image());
                Process process = new ProcessBuilder(program.toString(), "--print-code", file.toString())
                        .redirectErrorStream(true)
                        .start();
                String text = new String(process.getInputStream().readAllBytes(), UTF_8);
                if (process.onExit().join().exitValue() != 0) {
                    throw new IOException(text.strip());
                }
                return text;
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new WarpbayException(program + " failed (" + e.getMessage() + "). Reinstall the toolkit.", e);
        }
    }
}
