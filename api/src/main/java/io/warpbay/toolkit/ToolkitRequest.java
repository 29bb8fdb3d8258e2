package io.warpbay.toolkit;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** What a {@link ToolkitProvider} is told about the machine and the user's wishes. */
@ProviderType
public interface ToolkitRequest {
    /** Returns the operating system and processor, such as {@code linux-x86_64}. */
    String platform();

    /** Returns the value of a setting such as {@code warpbay.toolkit.path}, if it has one. */
    Optional<String> setting(String key);
}
