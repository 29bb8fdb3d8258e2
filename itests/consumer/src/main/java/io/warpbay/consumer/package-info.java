/** A user of Warpbay, as a bundle and as a web application. */
@NullMarked
package io.warpbay.consumer;

import org.jspecify.annotations.NullMarked;
