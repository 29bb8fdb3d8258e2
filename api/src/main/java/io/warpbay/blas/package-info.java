/** Dense linear algebra through cuBLAS. */
@Export
@Version("1.0.0")
@NullMarked
package io.warpbay.blas;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
