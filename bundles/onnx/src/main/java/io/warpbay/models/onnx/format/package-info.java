/** ONNX's files. The numbers of the fields are those of {@code onnx.proto}. */
@NullMarked
package io.warpbay.models.onnx.format;

import org.jspecify.annotations.NullMarked;
