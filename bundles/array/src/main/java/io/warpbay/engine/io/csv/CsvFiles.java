package io.warpbay.engine.io.csv;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.engine.io.file.ArrayFiles;
import io.warpbay.internal.math.Temporaries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.DecimalFormatSymbols;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads the numeric columns of CSV files. */
public final class CsvFiles {
    private CsvFiles() {}

    /** Implements {@link Scope#loadCsv}. */
    public static Map<String, NDArray> load(Scope scope, Path path, Optional<Locale> numbers, List<String> names) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException("Name the columns to read from " + path);
        }
        // A trimmed runtime would answer with the root locale's marks.
        if (numbers.isPresent() && !isKnown(numbers.get())) {
            throw new IllegalArgumentException("This Java runtime does not know how numbers are written in "
                    + numbers.get() + ". Check the locale, or add the module jdk.localedata.");
        }
        boolean hasCommas = numbers.isPresent()
                && DecimalFormatSymbols.getInstance(numbers.get()).getDecimalSeparator() == ',';
        try (Temporaries temps = Temporaries.in(scope)) {
            CsvHeader header = CsvHeader.find(path, names);
            Optional<List<DoubleStream.Builder>> first = new CsvColumns(
                            header,
                            names,
                            hasCommas ? NumberStyle.DECIMAL_COMMA : NumberStyle.DECIMAL_POINT,
                            numbers.isPresent())
                    .read(path);
            List<DoubleStream.Builder> columns = first.isPresent()
                    ? first.get()
                    : new CsvColumns(header, names, NumberStyle.DECIMAL_COMMA, true)
                            .read(path)
                            .orElseThrow();
            Map<String, NDArray> arrays = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                arrays.put(
                        names.get(i), temps.scope().array(columns.get(i).build().toArray()));
            }
            arrays.values().forEach(temps::keep);
            return Collections.unmodifiableMap(arrays);
        } catch (IOException e) {
            throw ArrayFiles.failure("Cannot load " + path, e);
        } catch (UncheckedIOException e) {
            throw ArrayFiles.failure("Cannot load " + path, requireNonNull(e.getCause()));
        }
    }

    private static boolean isKnown(Locale locale) {
        return Stream.of(DecimalFormatSymbols.getAvailableLocales())
                .anyMatch(each -> each.getLanguage().equals(locale.getLanguage()));
    }
}
