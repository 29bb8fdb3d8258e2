/** What the operator has set for the bundles that use Warpbay. No part of the API. */
@Export
@Version("0.1.0")
@NullMarked
package io.warpbay.internal.tenant;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
