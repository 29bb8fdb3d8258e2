package io.warpbay.provider.artifact.source;

import io.warpbay.provider.artifact.store.Redistributable;
import io.warpbay.provider.artifact.store.Store;
import java.io.FileNotFoundException;
import java.io.IOException;

/** A place that components come from. */
interface Source {
    /**
     * Installs a component, or throws the reason as part of a sentence.
     *
     * @throws FileNotFoundException if the source answers, and does not have it
     */
    void deliver(Redistributable component, Store store) throws IOException;
}
