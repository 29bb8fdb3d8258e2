package io.warpbay.models.text;

import java.util.Map;
import java.util.stream.IntStream;

/**
 * Cuts a word into the longest pieces of a vocabulary, from its start.
 *
 * @param prefix what marks a piece that continues a word
 * @param unknown the token for a word that has no such pieces, or is too long
 */
record WordPiece(Map<String, Integer> vocabulary, String prefix, int unknown, int maxCharacters) {
    IntStream of(String word) {
        if (word.codePointCount(0, word.length()) > maxCharacters) {
            return IntStream.of(unknown);
        }
        IntStream.Builder pieces = IntStream.builder();
        int start = 0;
        int end = word.length();
        while (start < end) {
            Integer piece = vocabulary.get((start == 0 ? "" : prefix) + word.substring(start, end));
            if (piece == null) {
                end--;
            } else {
                pieces.add(piece);
                start = end;
                end = word.length();
            }
        }
        return start == word.length() ? pieces.build() : IntStream.of(unknown);
    }
}
