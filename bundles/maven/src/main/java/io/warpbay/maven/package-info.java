/** Downloads through Maven Resolver. */
@NullMarked
package io.warpbay.maven;

import org.jspecify.annotations.NullMarked;
