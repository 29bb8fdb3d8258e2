package io.warpbay.models.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warpbay.onnx.UnsupportedModelException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
    private static final String FILE = """
            {"added_tokens": [{"id": 2, "content": "[SEP]"}, {"id": 11, "content": "C++", "normalized": true}],
             "normalizer": {"type": "BertNormalizer", "strip_accents": null, "lowercase": true},
             "pre_tokenizer": {"type": "BertPreTokenizer"},
             "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 2], "cls": ["[CLS]", 1]},
             "model": {"type": "WordPiece", "unk_token": "[UNK]", "max_input_chars_per_word": 9,
               "vocab": {"[UNK]": 0, "un": 3, "##do": 4, "##d": 5, "cafe": 6, "!": 7, "中": 8, "undone": 9, "caf\\u00e9": 10}}}""";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|[1, 2]",
                "UndoD undone|[1, 3, 4, 5, 9, 2]",
                "Café!un|[1, 6, 7, 3, 2]",
                "un中文un|[1, 3, 8, 0, 3, 2]",
                "undox un|[1, 0, 3, 2]",
                "undodododo undododod|[1, 0, 3, 4, 4, 4, 5, 2]",
                "u\u200bn\u00a0un|[1, 3, 3, 2]",
                "un[SEP]un|[1, 3, 2, 3, 2]",
                "c++!|[1, 11, 7, 2]"
            })
    void aTextBecomesItsLongestPieces(String text, String tokens) throws IOException {
        assertThat(Arrays.toString(read(FILE).tokenize(text))).isEqualTo(tokens);
    }

    @Test
    void aCasedTokenizerKeepsAccents() throws IOException {
        assertThat(read(FILE.replace("\"lowercase\": true", "\"lowercase\": false"))
                        .tokenize("café Cafe"))
                .containsExactly(1, 10, 0, 2);
    }

    @Test
    void aFileAsWindowsSavesItIsTheSame() throws IOException {
        assertThat(read("\ufeff" + FILE.replace("\n", "\r\n")).tokenize("中 undo"))
                .containsExactly(1, 8, 3, 4, 2);
    }

    @Test
    void aLongRunOfAnythingIsOneWord() throws IOException {
        assertThat(read(FILE).tokenize("u😀\u0301\u0323".repeat(200_000))).containsExactly(1, 0, 2);
    }

    @Test
    void otherFilesAreRefusedWithTheCause() {
        assertThatThrownBy(() -> read(FILE.replace("WordPiece", "Unigram")))
                .isInstanceOf(UnsupportedModelException.class)
                .hasMessageContaining("the model Unigram");
        assertThatThrownBy(() -> read(FILE.replace("BertProcessing", "RobertaProcessing")))
                .hasMessageContaining("post-processor");
        assertThatThrownBy(() -> read("{\"do_lower_case\": true}"))
                .hasMessageContaining("not its tokenizer_config.json");
        assertThatThrownBy(() -> read("")).hasMessageContaining("no vocabulary");
        assertThatThrownBy(() -> read("[PAD]\n[UNK]\n")).hasMessageContaining("no JSON");
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("damaged");
        assertThatThrownBy(() -> read(FILE.replace("\"[UNK]\": 0, ", ""))).hasMessageContaining("no valid number");
    }

    private static Tokenizer read(String file) throws IOException {
        return TokenizerFile.read(new ByteArrayInputStream(file.getBytes(UTF_8)));
    }
}
