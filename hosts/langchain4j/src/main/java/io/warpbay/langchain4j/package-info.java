/** The adapter for LangChain4j. */
@Export
@Version("1.1.0")
@NullMarked
package io.warpbay.langchain4j;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
