package io.warpbay.internal.linker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warpbay.internal.host.CacheFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions of a library in this process. */
public final class LinkedFunctions implements NativeFunctions {
    private final Linker linker;
    private final long library;

    public LinkedFunctions(Linker linker, long library) {
        this.linker = linker;
        this.library = library;
    }

    @Override
    public boolean has(String name) {
        return linker.symbol(library, name) != 0;
    }

    @Override
    public int call(String name, Object... arguments) {
        return linker.call(library, name, arguments);
    }

    @Override
    public long size(String name, Object... arguments) {
        return linker.callLong(library, name, arguments);
    }

    @Override
    public String text(String name, Object... arguments) {
        return textAt(size(name, arguments));
    }

    @Override
    public String textAt(long address) {
        return address == 0 ? "" : decoded(linker.readText(address));
    }

    @Override
    public List<String> textsAt(long address, int mostBytes) {
        List<String> texts = new ArrayList<>();
        for (long at = address; at - address < mostBytes; ) {
            String bytes = linker.readText(at);
            if (bytes.isEmpty()) {
                break;
            }
            texts.add(decoded(bytes));
            at += bytes.length() + 1;
        }
        return texts;
    }

    @Override
    public SharedLogCallback logCallback(String installer) {
        return SharedLogCallback.of(linker, linker.symbol(library, installer));
    }

    @Override
    public long thisThread() {
        return Platform.runsOnWindows()
                ? Integer.toUnsignedLong(linker.call(linker.findLoaded("kernel32.dll"), "GetCurrentThreadId"))
                : linker.callLong(Linker.GLOBAL, "pthread_self");
    }

    @Override
    public Set<String> idsOfThisThread() {
        return Stream.of(
                        Long.toUnsignedString(thisThread()),
                        String.valueOf(
                                CacheFiles.real(Path.of("/proc/thread-self")).getFileName()))
                .collect(Collectors.toSet());
    }

    @Override
    public long variable(String name) {
        return linker.readLong(linker.symbol(library, name));
    }

    private static String decoded(String bytes) {
        return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    }

    @Override
    public <T> T make(Class<T> type, Factory<T> factory) {
        return factory.create(this);
    }
}
