/** What a device must do for arrays. Shared by Warpbay's own bundles, and no part of the API. */
@Export
@NullMarked
package io.warpbay.internal.backend;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
