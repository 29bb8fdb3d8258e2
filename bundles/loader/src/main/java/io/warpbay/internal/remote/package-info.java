/**
 * Calls of Java interfaces in another process, through shared memory. An interface is the one description of both ends:
 * records, enums, collections and arrays cross as values, and other interfaces as references.
 */
@Export
@NullMarked
package io.warpbay.internal.remote;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
