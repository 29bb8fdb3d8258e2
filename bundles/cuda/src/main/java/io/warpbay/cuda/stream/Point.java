package io.warpbay.cuda.stream;

/** The moment at which a stream has done its first {@code count} pieces of work. */
public record Point(GpuStream stream, long count) {
    /** Asks the GPU whether the moment has come. */
    public boolean isReached() {
        return stream.marks.isReached(count);
    }

    /** Waits for the moment. */
    public void await() {
        stream.marks.await(count);
    }

    boolean isKnownReached() {
        return stream.marks.isKnownReached(count);
    }
}
