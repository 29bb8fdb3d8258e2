/** The switches, the captures and the delivery of log messages. */
@NullMarked
package io.warpbay.runtime.log;

import org.jspecify.annotations.NullMarked;
