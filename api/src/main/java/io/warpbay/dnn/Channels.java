package io.warpbay.dnn;

/** Where images, and a convolution's weights, have their channels. */
public enum Channels {
    /** On the second axis: NCHW or NCDHW. */
    FIRST,
    /** On the last axis: NHWC or NDHWC. It is the faster one in half precision. */
    LAST
}
