/** What an operator is given: a node with its inputs, and helpers for its axes. */
@NullMarked
package io.warpbay.models.onnx.call;

import org.jspecify.annotations.NullMarked;
