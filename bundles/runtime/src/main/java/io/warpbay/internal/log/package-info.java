/** What the bundles that have logs share with their delivery. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.log;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
