/** What the operator has set for the bundles that use Warpbay. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.tenant;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
