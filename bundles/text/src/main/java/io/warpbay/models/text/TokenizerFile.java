package io.warpbay.models.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.onnx.UnsupportedModelException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads a {@code tokenizer.json}. */
final class TokenizerFile {
    private static final int MOST_BYTES = 64 << 20;

    /** Cutting a word takes time by the cube of its length. */
    private static final int MOST_CHARACTERS_OF_A_WORD = 1000;

    /** Buffers that threads keep would keep the bundle's class loader. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MOST_BYTES)
                    .build())
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build());

    private TokenizerFile() {}

    static Tokenizer read(InputStream in) throws IOException {
        try {
            return tokenizer(JSON.readTree(in));
        } catch (JsonProcessingException e) {
            throw new IOException("it is damaged, larger than 64 MiB, or no JSON; take the model's tokenizer.json", e);
        }
    }

    private static Tokenizer tokenizer(JsonNode file) throws IOException {
        JsonNode model = file.path("model");
        if (!model.has("vocab")) {
            throw new IOException(
                    "it has no vocabulary; take the model's tokenizer.json, not its tokenizer_config.json");
        }
        // Older files do not name the model's type.
        expect("the model", model.path("type").asText(model.has("merges") ? "BPE" : "WordPiece"), "WordPiece");
        expect("the normalizer", file.at("/normalizer/type").asText("none"), "BertNormalizer");
        expect("the pre-tokenizer", file.at("/pre_tokenizer/type").asText("none"), "BertPreTokenizer");
        expect("truncation to the", file.at("/truncation/direction").asText("Right"), "Right");
        JsonNode steps = file.path("normalizer");
        boolean lowersCase = steps.path("lowercase").asBoolean(true);
        Normalizer normalizer = new Normalizer(
                steps.path("clean_text").asBoolean(true),
                steps.path("handle_chinese_chars").asBoolean(true),
                steps.path("strip_accents").asBoolean(lowersCase),
                lowersCase);
        List<JsonNode> marks = marks(file.path("post_processor"));
        JsonNode length = file.at("/truncation/max_length");
        return new Tokenizer(
                added(file, false, UnaryOperator.identity()),
                normalizer,
                added(file, true, normalizer::apply),
                pieces(model),
                number(marks.get(0)),
                number(marks.get(1)),
                length.isInt() ? OptionalInt.of(length.intValue()) : OptionalInt.empty());
    }

    private static WordPiece pieces(JsonNode model) throws IOException {
        Map<String, Integer> vocabulary = new HashMap<>();
        for (Map.Entry<String, JsonNode> piece : model.path("vocab").properties()) {
            vocabulary.put(piece.getKey(), number(piece.getValue()));
        }
        int longest = model.path("max_input_chars_per_word").asInt(100);
        if (longest > MOST_CHARACTERS_OF_A_WORD) {
            throw new IOException("its max_input_chars_per_word is above " + MOST_CHARACTERS_OF_A_WORD + "; lower it");
        }
        return new WordPiece(
                vocabulary,
                model.path("continuing_subword_prefix").asText("##"),
                number(model.path("vocab").path(model.path("unk_token").asText())),
                longest);
    }

    private static AddedTokens added(JsonNode file, boolean normalized, UnaryOperator<String> form) throws IOException {
        Map<String, Integer> numbers = new HashMap<>();
        for (JsonNode token : file.path("added_tokens")) {
            expect("an added token with single_word", token.path("single_word").asText("false"), "false");
            if (token.path("normalized").asBoolean() == normalized) {
                numbers.put(form.apply(token.path("content").asText()), number(token.path("id")));
            }
        }
        numbers.remove("");
        return new AddedTokens(numbers);
    }

    /** Returns the tokens before and after a text. */
    private static List<JsonNode> marks(JsonNode processor) {
        if (processor.path("type").asText().equals("BertProcessing")) {
            return List.of(processor.at("/cls/1"), processor.at("/sep/1"));
        }
        JsonNode template = processor.path("single");
        List<JsonNode> marks = Stream.of(0, 2)
                .map(place -> processor
                        .path("special_tokens")
                        .path(template.path(place).at("/SpecialToken/id").asText())
                        .path("ids"))
                .toList();
        boolean isBerts = template.size() == 3
                && template.path(1).has("Sequence")
                && marks.stream().allMatch(ids -> ids.size() == 1)
                && template.findValues("type_id").stream().allMatch(type -> type.asInt() == 0);
        expect("a post-processor of", isBerts ? "BERT's form" : "another form", "BERT's form");
        return marks.stream().map(ids -> ids.path(0)).toList();
    }

    private static int number(JsonNode token) throws IOException {
        if (!token.isInt() || token.intValue() < 0) {
            throw new IOException("one of its tokens has no valid number; download it again");
        }
        return token.intValue();
    }

    private static void expect(String part, String found, String wanted) {
        if (!found.equals(wanted)) {
            throw new UnsupportedModelException(
                    "The tokenizer has " + part + " " + found.replaceAll("\\p{Cntrl}", "?") + ", and Warpbay has only "
                            + wanted + ". Take a model of the BERT family, or tokenize elsewhere and use OnnxModels.");
        }
    }
}
