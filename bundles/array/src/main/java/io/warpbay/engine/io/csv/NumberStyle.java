package io.warpbay.engine.io.csv;

import java.util.Optional;
import java.util.regex.Pattern;

/** How numbers are written. Digits may also be grouped by spaces or apostrophes, in threes or as in India. */
enum NumberStyle {
    DECIMAL_POINT('.', ','),
    DECIMAL_COMMA(',', '.');

    private static final Pattern MISSING = Pattern.compile("|na|n/a|#n/a|[+-]?nan|null|none", Pattern.CASE_INSENSITIVE);
    private static final Pattern CURRENCY =
            Pattern.compile("(?<=^[-+(]?)\\p{Sc}\\h?(?=[-+.,\\d])|(?<=\\d)\\h?\\p{Sc}(?=\\)?$)");
    private static final Pattern ACCOUNTANTS_MINUS = Pattern.compile("^\\((.*)\\)$|^(.+)-$");
    private static final Pattern INFINITE = Pattern.compile("[+-]?inf(inity)?", Pattern.CASE_INSENSITIVE);

    private final char decimalMark;
    private final Pattern plain;
    private final Pattern grouped;
    private final Pattern groupMarks;

    NumberStyle(char decimalMark, char groupMark) {
        this.decimalMark = decimalMark;
        String marks = "[" + groupMark + "\\h'\u2019]";
        plain = Pattern.compile("[+-]?(\\d++[.]?\\d*+|[.]\\d++)([eE][+-]?\\d++)?".replace('.', decimalMark));
        grouped = Pattern.compile("[+-]?([1-9]\\d{0,2}(_\\d{3}){1,6}|[1-9]\\d?(_\\d\\d){1,8}_\\d{3})([.]\\d*+)?"
                .replace('.', decimalMark)
                .replace("_", marks));
        groupMarks = Pattern.compile(marks);
    }

    NumberStyle other() {
        return this == DECIMAL_POINT ? DECIMAL_COMMA : DECIMAL_POINT;
    }

    /** Returns a stripped cell as Java writes numbers, unless it is no number in this style. */
    Optional<String> normalised(String cell) {
        if (plain.matcher(cell).matches()) {
            return Optional.of(cell.replace(decimalMark, '.'));
        }
        String text = ACCOUNTANTS_MINUS
                .matcher(CURRENCY.matcher(cell).replaceFirst("").replace('\u2212', '-'))
                .replaceFirst("-$1$2");
        if (plain.matcher(text).matches()) {
            return Optional.of(text.replace(decimalMark, '.'));
        }
        if (grouped.matcher(text).matches()) {
            return Optional.of(groupMarks.matcher(text).replaceAll("").replace(decimalMark, '.'));
        }
        if (INFINITE.matcher(text).matches()) {
            return Optional.of(text.startsWith("-") ? "-Infinity" : "Infinity");
        }
        return MISSING.matcher(text).matches() ? Optional.of("NaN") : Optional.empty();
    }
}
