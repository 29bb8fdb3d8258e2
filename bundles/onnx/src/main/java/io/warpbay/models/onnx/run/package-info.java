/** Loads models and runs their graphs. */
@NullMarked
package io.warpbay.models.onnx.run;

import org.jspecify.annotations.NullMarked;
