/** The programs that {@code warpbay run} starts. */
@NullMarked
package io.warpbay.cli.run;

import org.jspecify.annotations.NullMarked;
