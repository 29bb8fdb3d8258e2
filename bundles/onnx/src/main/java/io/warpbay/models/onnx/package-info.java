/** The service that loads ONNX models. */
@NullMarked
package io.warpbay.models.onnx;

import org.jspecify.annotations.NullMarked;
