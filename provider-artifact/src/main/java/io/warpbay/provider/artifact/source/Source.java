package io.warpbay.provider.artifact.source;

import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;

/** A place that components come from. */
interface Source extends Closeable {
    /**
     * Installs a component, or throws the reason as part of a sentence.
     *
     * @throws FileNotFoundException if the source answers, and does not have it
     */
    void deliver(Redistributable component, Store store) throws IOException;

    /** As {@link #deliver}, but adds its archive to a mirror. */
    void copy(Redistributable component, MirrorFolder mirror) throws IOException;

    /** Returns how it was last reached, as words that follow its name. */
    default String route() {
        return "";
    }

    @Override
    default void close() throws IOException {}

    /** The source cannot be asked, so it neither lacks a component nor is down. */
    final class Unfit extends IOException {
        private static final long serialVersionUID = 1;

        Unfit(String sentence) {
            super(sentence);
        }
    }
}
