package io.warpbay.runtime;

import io.warpbay.toolkit.ToolkitOffer;

/** An offer, the name of its provider, and whether that is one that downloads. */
record Offered(String provider, boolean downloaded, ToolkitOffer offer) {}
