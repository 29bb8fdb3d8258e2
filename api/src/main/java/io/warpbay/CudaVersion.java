package io.warpbay;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A CUDA release such as 12.9: the version of a toolkit, or the newest one that a driver knows. */
public record CudaVersion(int major, int minor) implements Comparable<CudaVersion> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,3})\\.(\\d{1,2})(\\.\\d+)*");

    /**
     * Reads {@code major.minor}, ignoring any further parts.
     *
     * @throws IllegalArgumentException if the text has another form
     */
    public static CudaVersion parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is no CUDA version; write major.minor, such as 12.9");
        }
        return new CudaVersion(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    @Override
    public int compareTo(CudaVersion other) {
        return major != other.major ? Integer.compare(major, other.major) : Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
