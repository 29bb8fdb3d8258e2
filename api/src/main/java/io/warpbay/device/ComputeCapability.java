package io.warpbay.device;

/** The architecture of an NVIDIA GPU, such as 9.0 for Hopper. */
public record ComputeCapability(int major, int minor) implements Comparable<ComputeCapability> {
    /**
     * Reads {@code major.minor}.
     *
     * @throws IllegalArgumentException if the text has another form
     */
    public static ComputeCapability parse(String text) {
        String[] parts = text.strip().split("\\.", 2);
        if (!text.strip().matches("\\d{1,2}\\.\\d")) {
            throw new IllegalArgumentException(
                    "'" + text + "' is no compute capability; write major.minor, such as 8.6");
        }
        return new ComputeCapability(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
    }

    @Override
    public int compareTo(ComputeCapability other) {
        return major != other.major ? Integer.compare(major, other.major) : Integer.compare(minor, other.minor);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
