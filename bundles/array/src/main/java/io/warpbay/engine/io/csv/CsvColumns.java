package io.warpbay.engine.io.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.warpbay.engine.io.file.ArrayFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a file's columns, in one style of numbers. */
final class CsvColumns {
    /** From here on, a double lacks some whole numbers. */
    private static final double FIRST_INEXACT = 0x1p53;

    private final CsvHeader header;
    private final List<String> names;
    private final NumberStyle style;
    private final List<DoubleStream.Builder> values;
    private final double[] cells;
    private final Totals totals;
    private boolean isStyleCertain;
    private @Nullable String doubt;

    CsvColumns(CsvHeader header, List<String> names, NumberStyle style, boolean isStyleCertain) {
        this.header = header;
        this.names = names;
        this.style = style;
        this.isStyleCertain = isStyleCertain;
        cells = new double[names.size()];
        totals = new Totals(names.size());
        values = names.stream().map(name -> DoubleStream.builder()).toList();
    }

    /** Returns the columns, or nothing if a number shows the other style before any has shown this one. */
    Optional<List<DoubleStream.Builder>> read(Path path) throws IOException {
        int[] places =
                names.stream().mapToInt(name -> header.placesOf(name).get(0)).toArray();
        try (CsvReader<CsvRecord> reader = CsvHeader.open(path, header.separator())) {
            for (CsvRecord row : reader) {
                if (row.getStartingLineNumber() <= header.line() || CsvHeader.widthOf(row) == 0) {
                    continue;
                }
                if (row.getFieldCount() < header.width()
                        || CsvHeader.widthOf(row) > header.names().size()) {
                    throw new IOException("line " + row.getStartingLineNumber() + " has " + row.getFieldCount()
                            + " fields, but the header has " + header.width()
                            + "; remove a note or a broken row there, or quote the field that holds a separator");
                }
                for (int column = 0; column < places.length; column++) {
                    if (!parse(CsvHeader.stripped(row.getField(places[column])), column, row)) {
                        return Optional.empty();
                    }
                }
                if (!totals.areIn(row, cells)) {
                    IntStream.range(0, cells.length)
                            .forEach(column -> values.get(column).add(cells[column]));
                }
            }
        } catch (CsvParseException e) {
            throw new IOException(
                    "it is no valid CSV: "
                            + Stream.iterate((Throwable) e, Objects::nonNull, Throwable::getCause)
                                    .map(Throwable::getMessage)
                                    .collect(Collectors.joining(": ")),
                    e);
        }
        if (!isStyleCertain && doubt != null) {
            throw new IOException(
                    doubt + ", which may have decimals or thousands; pass the Locale in which the numbers are written");
        }
        return Optional.of(values);
    }

    private boolean parse(String cell, int column, CsvRecord row) throws IOException {
        Optional<String> number = style.normalised(cell);
        if (!isStyleCertain && (cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0)) {
            boolean fitsOther = style.other().normalised(cell).isPresent();
            if (number.isEmpty() && fitsOther) {
                return false;
            }
            isStyleCertain = !fitsOther;
            // Only where semicolons part the fields is a point likely to part thousands.
            if (doubt == null && (header.separator() == ';' || cell.indexOf(',') >= 0)) {
                doubt = describe(cell, column, row);
            }
        }
        String text = number.orElseThrow(() -> new IOException(describe(cell, column, row) + ", which is no number"
                + (style.other().normalised(cell).isPresent() ? " with the decimal mark of the others" : "")
                + "; correct it, or leave it empty for NaN"));
        double value = Double.parseDouble(text);
        if (Math.abs(value) >= FIRST_INEXACT && losesDigits(text, value)) {
            throw new IOException(
                    describe(cell, column, row) + ", which a float64 cannot hold; shorten or rescale the column");
        }
        cells[column] = value;
        return true;
    }

    /** Two long identifiers would become one. */
    private static boolean losesDigits(String text, double value) {
        return Double.isInfinite(value)
                ? !text.endsWith("Infinity")
                : text.matches("[+-]?\\d{1,20}") && new BigDecimal(text).compareTo(new BigDecimal(value)) != 0;
    }

    private String describe(String cell, int column, CsvRecord row) {
        return "line " + row.getStartingLineNumber() + " has " + ArrayFiles.quoted(cell) + " in the column "
                + ArrayFiles.quoted(names.get(column));
    }
}
