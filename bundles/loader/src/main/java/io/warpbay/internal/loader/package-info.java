/** Probes the driver and binds toolkits. Shared by Warpbay's own bundles, and no part of the API. */
@Export
@NullMarked
package io.warpbay.internal.loader;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
