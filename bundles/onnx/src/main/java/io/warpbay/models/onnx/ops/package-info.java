/** The operators, each a definition in array operations. */
@NullMarked
package io.warpbay.models.onnx.ops;

import org.jspecify.annotations.NullMarked;
