/** What all copies of Warpbay on a host share, and how. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
