package io.warpbay.cuda.driver;

import java.util.Arrays;

/** A kernel's arguments, eight bytes each. */
public final class Words {
    private long[] words = new long[16];
    private int count;

    /** Returns the given words. */
    public static Words of(long... first) {
        Words words = new Words();
        for (long word : first) {
            words.add(word);
        }
        return words;
    }

    /** Appends a word, and returns this. */
    public Words add(long word) {
        if (count == words.length) {
            words = Arrays.copyOf(words, 2 * count);
        }
        words[count++] = word;
        return this;
    }

    /** Returns an array that starts with the words. */
    public long[] array() {
        return words;
    }

    /** Returns the number of words. */
    public int count() {
        return count;
    }
}
