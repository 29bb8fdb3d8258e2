package io.warpbay.text;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Turns texts into vectors. The texts of all threads are batched by length. A text's vector depends on the others only
 * in its rounding.
 */
@ProviderType
public interface Embedder extends AutoCloseable {
    /** Returns how many numbers a vector has. */
    int dimension();

    /** Returns how many tokens a text may have, with those that mark its start and its end. */
    int maxTokens();

    /** Returns all of a text's tokens, however many they are. */
    int[] tokenize(String text);

    /**
     * Returns a text's vector.
     *
     * @throws IllegalArgumentException if it has too many tokens, and truncation was not asked for
     * @throws BusyException if the queue is full, or the text has waited too long in it
     */
    float[] embed(String text);

    /**
     * As {@link #embed}, for any number of texts. All are checked first, and they enter the queue a batch at a time.
     */
    List<float[]> embedAll(List<String> texts);

    /** Frees the model before its scope does. Texts that still wait fail. */
    @Override
    void close();
}
