package io.warpbay.toolkit;

import io.warpbay.CudaVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** What a provider keeps on disk of one toolkit. */
@ConsumerType
public interface StoredToolkit {
    /** Returns the CUDA release. */
    CudaVersion version();

    /** Returns its folder. */
    Path root();

    /** Returns the names of the parts that are there. */
    List<String> components() throws IOException;

    /** Returns the size of its files, those of unfinished downloads included. */
    long bytes() throws IOException;

    /** Reads every file, and returns a sentence for each that is missing or has changed. */
    List<String> verify() throws IOException;

    /** Fetches again what {@link #verify} finds damaged, as far as the provider can. */
    default void repair() throws IOException {}

    /** Deletes it and returns true, unless a process is using it or it lies in a read-only cache. */
    boolean remove() throws IOException;
}
