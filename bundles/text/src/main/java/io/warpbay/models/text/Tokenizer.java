package io.warpbay.models.text;

import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a text into the numbers of its tokens.
 *
 * @param verbatim the added tokens that are looked for before the text is normalised
 * @param normalized those that are looked for afterwards
 * @param start the token before each text
 * @param end the one after it
 * @param maxTokens the length that the file states
 */
record Tokenizer(
        AddedTokens verbatim,
        Normalizer normalizer,
        AddedTokens normalized,
        WordPiece pieces,
        int start,
        int end,
        OptionalInt maxTokens) {
    /** A sign of punctuation, or a run of all else but white space. */
    private static final Pattern WORD = Pattern.compile("[\\p{Punct}\\p{P}]|[^\\p{Punct}\\p{P}\\p{IsWhite_Space}]+");

    int[] tokenize(String text) {
        IntStream.Builder tokens = IntStream.builder().add(start);
        verbatim.split(
                text,
                tokens,
                between -> normalized.split(normalizer.apply(between), tokens, words -> addWords(words, tokens)));
        return tokens.add(end).build().toArray();
    }

    /** Returns the greatest number that a token has. */
    int greatest() {
        return Stream.of(pieces.vocabulary().values(), verbatim.numbers(), normalized.numbers(), List.of(start, end))
                .flatMap(Collection::stream)
                .reduce(0, Math::max);
    }

    private void addWords(String text, IntConsumer tokens) {
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            pieces.of(word.group()).forEach(tokens);
        }
    }
}
