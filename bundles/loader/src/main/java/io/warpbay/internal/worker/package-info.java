/** The worker process that has the GPUs with {@code warpbay.isolation=process}, and what keeps one running. */
@Export
@NullMarked
package io.warpbay.internal.worker;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
