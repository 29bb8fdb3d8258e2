package io.warpbay.cuda.driver;

import java.util.Arrays;

/** A kernel's arguments, eight bytes each. */
public final class Words {
    private long[] words;
    private int count;

    /** Starts without words. */
    public Words() {
        this(16);
    }

    /** The same with room for so many, which is at least one. */
    public Words(int expected) {
        words = new long[expected];
    }

    /** Returns the given words. */
    public static Words of(long... first) {
        return new Words().addAll(first);
    }

    /** Appends words, and returns this. */
    public Words addAll(long[] more) {
        for (long word : more) {
            add(word);
        }
        return this;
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

    /** Returns a copy of the words. */
    public long[] toArray() {
        return Arrays.copyOf(words, count);
    }

    /** Returns the number of words. */
    public int count() {
        return count;
    }
}
