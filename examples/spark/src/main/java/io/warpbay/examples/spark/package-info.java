/** An application for Apache Spark. */
@NullMarked
package io.warpbay.examples.spark;

import org.jspecify.annotations.NullMarked;
