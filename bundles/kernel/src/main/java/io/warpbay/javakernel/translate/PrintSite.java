package io.warpbay.javakernel.translate;

import java.nio.LongBuffer;

/** A call that prints. A GPU only notes its values, and Java formats them later, so that no text becomes source. */
public interface PrintSite {
    /** Takes the call's words from a buffer, and returns its text. */
    String textOf(LongBuffer noted);
}
