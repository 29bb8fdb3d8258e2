/** Settings and the choice of toolkit. Shared by Warpbay's own bundles, and no part of the API. */
@Export
@NullMarked
package io.warpbay.internal.runtime;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
