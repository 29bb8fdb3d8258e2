/** Programs that a command starts in a JVM of their own. */
@NullMarked
package io.warpbay.cli.run;

import org.jspecify.annotations.NullMarked;
