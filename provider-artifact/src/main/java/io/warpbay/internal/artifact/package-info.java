/** What Warpbay's downloading bundles share. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.artifact;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
