/** The layers of neural networks, through cuDNN. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.dnn;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
