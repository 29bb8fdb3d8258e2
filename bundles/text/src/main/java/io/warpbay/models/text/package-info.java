/** Embeds texts: tokens, batches and pooling. */
@NullMarked
package io.warpbay.models.text;

import org.jspecify.annotations.NullMarked;
