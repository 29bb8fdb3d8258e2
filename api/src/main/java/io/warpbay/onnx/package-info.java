/** Trained models in the ONNX format. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.onnx;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
