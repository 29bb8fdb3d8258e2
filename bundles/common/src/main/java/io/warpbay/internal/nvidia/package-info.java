/** What is known of NVIDIA's files. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.nvidia;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
