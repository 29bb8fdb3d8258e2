/** The adapter for LangChain4j. */
@NullMarked
package io.warpbay.langchain4j;

import org.jspecify.annotations.NullMarked;
