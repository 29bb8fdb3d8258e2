package io.warpbay.models.text;

import java.text.Normalizer.Form;
import java.util.Arrays;
import java.util.Locale;

/** BERT's preparation of a text. */
record Normalizer(boolean cleans, boolean partsChinese, boolean stripsAccents, boolean lowersCase) {
    /** The first and the last of each range of ideographs that BERT's tokenizers part. */
    private static final int[] CHINESE = {
        0x3400, 0x4DBF, 0x4E00, 0x9FFF, 0xF900, 0xFAFF, 0x20000, 0x2A6DF, 0x2A700, 0x2B81F, 0x2B920, 0x2CEAF, 0x2F800,
        0x2FA1F
    };

    private static final int REPLACEMENT = 0xFFFD;

    String apply(String text) {
        StringBuilder result = new StringBuilder(text.length());
        // Each character is decomposed alone, since sorting a long run of marks takes quadratic time.
        text.codePoints().filter(c -> !(cleans && isNoise(c))).forEach(c -> {
            String space = partsChinese && isChinese(c) ? " " : "";
            String own = Character.toString(c);
            if (stripsAccents && c > Byte.MAX_VALUE) {
                own = java.text.Normalizer.normalize(own, Form.NFD)
                        .codePoints()
                        .filter(part -> Character.getType(part) != Character.NON_SPACING_MARK)
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString();
            }
            result.append(space)
                    .append(lowersCase ? own.toLowerCase(Locale.ROOT) : own)
                    .append(space);
        });
        return result.toString();
    }

    private static boolean isNoise(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL -> c != '\t' && c != '\n' && c != '\r';
            case Character.FORMAT, Character.PRIVATE_USE, Character.SURROGATE -> true;
            default -> c == REPLACEMENT;
        };
    }

    private static boolean isChinese(int c) {
        int place = Arrays.binarySearch(CHINESE, c);
        return place >= 0 || place % 2 == 0;
    }
}
