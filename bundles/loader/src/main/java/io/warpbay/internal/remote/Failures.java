package io.warpbay.internal.remote;

import io.warpbay.WarpbayException;
import io.warpbay.device.CudaException;
import io.warpbay.internal.host.CacheFiles;
import io.warpbay.kernel.KernelCompilationException;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets exceptions cross. Those that callers tell apart keep their types, and no other class is ever named. */
final class Failures {
    private static final Pattern COMPILATION = Pattern.compile("(?s)The kernel '(.*?)' does not compile:\n(.*)");

    private Failures() {}

    static Message write(Throwable failure, Message out) {
        List<String> texts;
        if (failure instanceof CudaException cuda) {
            texts = List.of("CUDA", cuda.call(), String.valueOf(cuda.code()), cuda.codeName(), cuda.description());
        } else if (failure instanceof KernelCompilationException) {
            texts = List.of("compilation", String.valueOf(failure.getMessage()));
        } else if (failure instanceof IOException io) {
            texts = List.of("file", CacheFiles.reason(io));
        } else if (failure instanceof UnsatisfiedLinkError) {
            texts = List.of("link", String.valueOf(failure.getMessage()));
        } else if (failure instanceof IllegalArgumentException) {
            texts = List.of("argument", String.valueOf(failure.getMessage()));
        } else {
            texts = List.of(
                    "other",
                    failure instanceof WarpbayException ? String.valueOf(failure.getMessage()) : failure.toString());
        }
        texts.forEach(out::putText);
        return out;
    }

    static Throwable read(Message in) {
        String kind = in.getText();
        String text = in.getText();
        Matcher compilation = COMPILATION.matcher(text);
        return switch (kind) {
            case "CUDA" -> new CudaException(text, Integer.parseInt(in.getText()), in.getText(), in.getText());
            case "compilation" ->
                compilation.matches()
                        ? new KernelCompilationException(compilation.group(1), compilation.group(2))
                        : new WarpbayException(text);
            case "file" -> new IOException(text);
            case "link" -> new UnsatisfiedLinkError(text);
            case "argument" -> new IllegalArgumentException(text);
            default -> new WarpbayException(text);
        };
    }
}
