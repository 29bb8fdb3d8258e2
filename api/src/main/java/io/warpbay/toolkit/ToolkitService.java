package io.warpbay.toolkit;

import io.warpbay.WarpbayException;
import io.warpbay.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Chooses and fetches toolkits. It is registered on every machine. A failure is a {@link WarpbayException}. */
@ProviderType
public interface ToolkitService {
    /** Describes this machine without loading a driver, and so without one and without GPUs. */
    Machine host();

    /**
     * Tells what a machine that has nothing yet would download under the present settings. It uses no network and no
     * GPU.
     */
    Choice select(Machine machine);

    /**
     * Downloads what {@link #select} names, with the libraries that the installed bundles need, so that the machine can
     * run offline.
     *
     * @param kernels whether to compile the common kernels for its GPUs too, which needs this machine's platform to be
     *     the same
     */
    Choice prefetch(Machine machine, boolean kernels);

    /**
     * Copies the archives that {@link #prefetch} would download into a folder, which {@code warpbay.download.sources}
     * can name. Those that are there already are checked, and not fetched again.
     *
     * @since 1.1
     */
    Choice mirror(Machine machine, Path folder);

    /**
     * Downloads a library of the toolkit in use if that is still to be done, and waits for it. The report tells the
     * outcome.
     */
    void awaitLibrary(String name);

    /**
     * Changes the toolkit under the running application, and returns the one that is in use then. The preference holds
     * until Warpbay stops, or Configuration Admin changes the choice. If it fails, the old toolkit stays.
     */
    Report.Candidate swap(Preference preference);

    /**
     * Ends the worker process and lets go of the GPUs, with all arrays in host memory, so that the driver can be
     * upgraded. It needs {@code warpbay.isolation=process}. If it fails, nothing has been given up.
     */
    void suspend();

    /**
     * Starts a worker on the driver that is installed now, and brings the arrays back. If it fails, they stay saved.
     */
    void resume();

    /** Writes a preference to a settings file, for later starts, and leaves the rest of the file as it is. */
    Saved save(Preference preference, SettingsFile file);

    /** Returns the toolkits that have been downloaded. */
    List<StoredToolkit> stored();

    /** A settings file that {@link #save} can write. */
    enum SettingsFile {
        /** The one in the working directory. */
        PROJECT,
        /** The one in {@code warpbay.home}. */
        USER
    }

    /**
     * The outcome of a choice.
     *
     * @param toolkit the winner, if any toolkit fits
     * @param candidates every toolkit on offer, best first
     * @param notes what else there is to know, such as which driver is assumed
     */
    record Choice(Optional<Report.Candidate> toolkit, List<Report.Candidate> candidates, List<String> notes) {
        /** Copies the lists. */
        public Choice {
            candidates = List.copyOf(candidates);
            notes = List.copyOf(notes);
        }
    }

    /** The file that a preference went to, and the settings from elsewhere that still have a say in the choice. */
    record Saved(Path file, List<Report.Setting> others) {
        /** Copies the list. */
        public Saved {
            others = List.copyOf(others);
        }
    }
}
