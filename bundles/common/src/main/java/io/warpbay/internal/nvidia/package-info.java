/** What is known of NVIDIA's files. No part of the API. */
@Export
@Version("0.1.0")
@NullMarked
package io.warpbay.internal.nvidia;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
