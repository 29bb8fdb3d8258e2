package io.warpbay.engine.io.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.warpbay.engine.io.file.ArrayFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The row that names the wanted columns. It also tells the separator, since it is the widest such row under any.
 *
 * @param line where it begins, counted from one
 * @param width its fields up to the last that has a name
 */
record CsvHeader(char separator, long line, int width, List<String> names) {
    /** Titles and notes may come first. */
    private static final int MOST_ROWS_ABOVE = 100;
    /** The tab wins where there is only one column, so that a comma stays in its number. */
    private static final List<Character> SEPARATORS = List.of('\t', ',', ';', '|');

    private static final int MOST_ROW_LENGTH = 1 << 22;

    static CsvHeader find(Path path, List<String> wanted) throws IOException {
        List<CsvHeader> rows = new ArrayList<>();
        for (char separator : SEPARATORS) {
            rows.addAll(firstRows(path, separator));
        }
        CsvHeader best = rows.stream()
                .max(Comparator.<CsvHeader>comparingLong(row -> wanted.stream()
                                .filter(name -> !row.placesOf(name).isEmpty())
                                .count())
                        .thenComparingInt(CsvHeader::width))
                .orElseThrow(() -> new IOException("it is empty, or no CSV file"));
        for (String name : wanted) {
            int found = best.placesOf(name).size();
            if (found != 1) {
                throw new IOException((found == 0 ? "it has no column " : "it has " + found + " columns named ")
                        + ArrayFiles.quoted(name) + "; line " + best.line + " has "
                        + best.names.stream().limit(30).map(ArrayFiles::quoted).collect(Collectors.joining(", "))
                        + (best.names.stream().anyMatch(each -> each.contains("\ufffd"))
                                ? ". Save it as CSV in UTF-8"
                                : ""));
            }
        }
        return best;
    }

    static CsvReader<CsvRecord> open(Path path, char separator) throws IOException {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .maxBufferSize(MOST_ROW_LENGTH)
                .ofCsvRecord(path);
    }

    /** Returns the number of fields up to the last that is not blank. */
    static int widthOf(CsvRecord row) {
        int width = row.getFieldCount();
        while (width > 0 && stripped(row.getField(width - 1)).isEmpty()) {
            width--;
        }
        return width;
    }

    static String stripped(String cell) {
        return cell.replace('\u00a0', ' ').strip();
    }

    /** A name in just that case comes before those in another. */
    List<Integer> placesOf(String name) {
        List<Integer> exact = placesWhere(canonical(name)::equals);
        return exact.isEmpty() ? placesWhere(canonical(name)::equalsIgnoreCase) : exact;
    }

    private List<Integer> placesWhere(Predicate<String> matches) {
        return IntStream.range(0, width)
                .filter(place -> matches.test(names.get(place)))
                .boxed()
                .toList();
    }

    private static List<CsvHeader> firstRows(Path path, char separator) throws IOException {
        List<CsvHeader> rows = new ArrayList<>();
        try (CsvReader<CsvRecord> reader = open(path, separator)) {
            reader.stream()
                    .limit(MOST_ROWS_ABOVE + 1)
                    .forEach(row -> rows.add(new CsvHeader(
                            separator,
                            row.getStartingLineNumber(),
                            widthOf(row),
                            row.getFields().stream().map(CsvHeader::canonical).toList())));
            return rows;
        } catch (CsvParseException quotesFitAnotherSeparator) {
            // If this is the file's after all, reading the rows meets the fault again and names it.
            return rows;
        }
    }

    private static String canonical(String name) {
        return Normalizer.normalize(stripped(name), Normalizer.Form.NFC);
    }
}
