package io.warpbay.cuda.bound;

import org.bytedeco.javacpp.Pointer;

/** A pointer that owns nothing. */
final class Address extends Pointer {
    Address(long value) {
        address = value;
    }
}
