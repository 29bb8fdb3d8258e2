package io.warpbay.loader.pinned;

import org.bytedeco.javacpp.Pointer;

/** A pointer that owns nothing, for the bound code of all bundles. */
public final class Address extends Pointer {
    /** Points to an address on the host or a device. */
    public Address(long value) {
        address = value;
    }
}
