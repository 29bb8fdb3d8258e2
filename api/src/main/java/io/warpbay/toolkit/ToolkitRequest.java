package io.warpbay.toolkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** What a {@link ToolkitProvider} is told about the machine and the user's wishes. */
@ProviderType
public interface ToolkitRequest {
    /** Returns the machine that the toolkit is for, which need not be this one. */
    Machine machine();

    /** Returns the value of a setting such as {@code warpbay.toolkit.path}, if it has one. */
    Optional<String> setting(String key);

    /**
     * Returns the folders in which a provider may have a subfolder: first the one to write to, then read-only ones.
     * There is none when the answer is to describe a machine that has downloaded nothing.
     */
    List<Path> caches();

    /**
     * Returns the folder of a mirror that is being written. Fetching then copies archives there, and there are no
     * caches.
     *
     * @since 1.1
     */
    default Optional<Path> mirror() {
        return Optional.empty();
    }
}
