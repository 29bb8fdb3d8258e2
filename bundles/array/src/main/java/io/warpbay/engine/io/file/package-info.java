/** What the formats of files share. */
@NullMarked
package io.warpbay.engine.io.file;

import org.jspecify.annotations.NullMarked;
