package io.warpbay.internal.runtime;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An amount of memory: a number of bytes, or a percentage of a device. */
public record MemorySize(double amount, boolean percentage) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?)\\s*(?:(%)|([kmgt])(i?b)?|b)?");

    /** Reads {@code 80%}, {@code 4GB} (decimal), or {@code 4GiB} and, as the JVM does, {@code 4g} (binary). */
    static MemorySize parse(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException(text);
        }
        double amount = Double.parseDouble(parts.group(1));
        boolean percentage = parts.group(2) != null;
        if (percentage && amount > 100) {
            throw new IllegalArgumentException(text);
        }
        int power = parts.group(3) == null ? 0 : "kmgt".indexOf(parts.group(3)) + 1;
        return new MemorySize(amount * Math.pow("b".equals(parts.group(4)) ? 1000 : 1024, power), percentage);
    }

    /** Returns the bytes that this stands for on a device of the given size. */
    public long of(long totalBytes) {
        return (long) (percentage ? totalBytes * amount / 100 : amount);
    }
}
