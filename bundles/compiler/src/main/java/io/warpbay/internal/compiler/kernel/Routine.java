package io.warpbay.internal.compiler.kernel;

import io.warpbay.WarpbayException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Java code that has been translated to CUDA C. It holds only text, so no cache of it keeps a class loader alive. */
public final class Routine {
    private static final AtomicInteger NEXT_SITE = new AtomicInteger(1);

    private final String name;
    private final String symbol;
    private final String source;
    private final int words;
    private final List<Site> sites;
    private final int firstSite;

    /**
     * Takes a translation.
     *
     * @param symbol the namespace that the source fills, which differs wherever the source does
     * @param words the number of eight-byte arguments, the first of which is {@link #firstSite()}
     * @param sites the places at which it can fail
     */
    public Routine(String name, String symbol, String source, int words, List<Site> sites) {
        this.name = name;
        this.symbol = symbol;
        this.source = source;
        this.words = words;
        this.sites = List.copyOf(sites);
        firstSite = NEXT_SITE.getAndAdd(sites.size()) & (1 << 30) - 1;
    }

    /** Returns the name for people. */
    public String name() {
        return name;
    }

    /** Returns the namespace, which has a kernel {@code run} or a function {@code call}. */
    public String symbol() {
        return symbol;
    }

    /** Returns the CUDA C, which needs no header. */
    public String source() {
        return source;
    }

    /** Returns the number of its arguments, apart from a function's operands. */
    public int words() {
        return words;
    }

    /** Tells whether it needs a flag to note a fault in. */
    public boolean canFail() {
        return !sites.isEmpty();
    }

    /** Returns the number from which it counts its sites in a flag, so that those of all routines differ. */
    public int firstSite() {
        return firstSite;
    }

    /** Returns the exception for a flag, which holds a site above an index, if the site is one of this routine's. */
    public Optional<RuntimeException> explain(long flag) {
        long number = (flag >> Integer.SIZE) - firstSite;
        if (number < 0 || number >= sites.size()) {
            return Optional.empty();
        }
        Site site = sites.get((int) number);
        return Optional.of(
                site.arithmetic == null
                        ? new ArrayIndexOutOfBoundsException(
                                message(site.place, "Index " + (int) flag + " out of bounds"))
                        : new ArithmeticException(message(site.place, site.arithmetic)));
    }

    /** Returns the same exception for one that the Java code itself has thrown. */
    public RuntimeException explain(RuntimeException thrown) {
        if (thrown instanceof WarpbayException) {
            return new WarpbayException("The kernel " + name + " did not finish. " + thrown.getMessage(), thrown);
        }
        String place = Stream.of(thrown.getStackTrace())
                .filter(frame -> !frame.getClassName()
                        .matches("(java|jdk|kotlin|io\\.warpbay\\.(javakernel\\.host|kernel))\\..*"))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .findFirst()
                .orElse("an unknown line");
        String message = message(place, Objects.requireNonNullElse(thrown.getMessage(), thrown.toString()));
        RuntimeException failure = thrown instanceof IndexOutOfBoundsException
                ? new ArrayIndexOutOfBoundsException(message)
                : new ArithmeticException(message);
        failure.initCause(thrown);
        return failure;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Routine routine && symbol.equals(routine.symbol);
    }

    @Override
    public int hashCode() {
        return symbol.hashCode();
    }

    private String message(String place, String what) {
        return "The kernel " + name + " failed at " + place + ": " + what;
    }

    /**
     * A place at which a routine can fail.
     *
     * @param place the file and the line
     * @param arithmetic what went wrong, unless it is an index
     */
    public record Site(String place, @Nullable String arithmetic) {}
}
