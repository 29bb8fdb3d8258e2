/** What all copies of Warpbay on a host share, and how. No part of the API. */
@Export
@Version("0.1.0")
@NullMarked
package io.warpbay.internal.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
