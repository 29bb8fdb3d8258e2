/** The numeric columns of CSV files. */
@NullMarked
package io.warpbay.engine.io.csv;

import org.jspecify.annotations.NullMarked;
