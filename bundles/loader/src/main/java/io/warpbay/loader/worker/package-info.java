/** All that lies on a worker process's class path. It needs only the JDK, and gets further classes from the host. */
@NullMarked
package io.warpbay.loader.worker;

import org.jspecify.annotations.NullMarked;
