/** The shapes and definitions that the CPU's and cuDNN's layers share. No part of the API. */
@Export
@NullMarked
package io.warpbay.internal.dnn;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
