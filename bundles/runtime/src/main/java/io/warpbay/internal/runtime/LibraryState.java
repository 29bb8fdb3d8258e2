package io.warpbay.internal.runtime;

import io.warpbay.report.Report;

/** The service through which a library's bundle tells that it is installed, and why it is active or not. */
public interface LibraryState {
    /** Returns NVIDIA's name for the library, such as {@code cublas}. */
    String name();

    /** Describes the library under the given outcome. */
    Report.Library describe(Selection selection);
}
