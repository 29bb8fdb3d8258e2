package io.warpbay.engine.io.csv;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Knows a spreadsheet's row of totals: it says that it is one, and has the sum of the rows above in some column. */
final class Totals {
    private static final Pattern LABEL = Pattern.compile(
            "(grand |sub-?)?(total[es]?|sum|summe|gesamt|somme|suma|totaal)\\b.*|.* total", Pattern.CASE_INSENSITIVE);
    /** A sheet shows rounded numbers, but adds the exact ones. */
    private static final double TOLERANCE = 1e-3;

    private final double[] sums;
    private final double[] sinceTotals;

    Totals(int columns) {
        sums = new double[columns];
        sinceTotals = new double[columns];
    }

    /** Takes the next row and its numbers, and tells whether those are totals. */
    boolean areIn(CsvRecord row, double[] cells) {
        if ((addsUp(sums, cells) || addsUp(sinceTotals, cells))
                && row.getFields().stream()
                        .anyMatch(field -> LABEL.matcher(field.strip()).matches())) {
            Arrays.fill(sinceTotals, 0);
            return true;
        }
        for (int column = 0; column < cells.length; column++) {
            double cell = Double.isNaN(cells[column]) ? 0 : cells[column];
            sums[column] += cell;
            sinceTotals[column] += cell;
        }
        return false;
    }

    private static boolean addsUp(double[] above, double[] cells) {
        return IntStream.range(0, cells.length)
                .anyMatch(column -> Math.abs(cells[column] - above[column]) < TOLERANCE * Math.abs(above[column]));
    }
}
