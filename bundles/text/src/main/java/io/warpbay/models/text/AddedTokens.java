package io.warpbay.models.text;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The tokens that are found wherever they stand in a text, such as {@code [SEP]}. */
final class AddedTokens {
    private final Map<String, Integer> numbers;
    private final Pattern longestFirst;

    AddedTokens(Map<String, Integer> numbers) {
        this.numbers = numbers;
        longestFirst = Pattern.compile(numbers.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|")));
    }

    Collection<Integer> numbers() {
        return numbers.values();
    }

    /** Hands on, in their order, the tokens that it finds and the text between them. */
    void split(String text, IntConsumer tokens, Consumer<String> between) {
        int done = 0;
        for (Matcher found = longestFirst.matcher(text); !numbers.isEmpty() && found.find(); done = found.end()) {
            between.accept(text.substring(done, found.start()));
            tokens.accept(requireNonNull(numbers.get(found.group())));
        }
        between.accept(text.substring(done));
    }
}
