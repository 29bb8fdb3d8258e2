package io.warpbay.internal.compiler.schedule;

/** Why a value is stored, and so why a kernel ends with it. */
enum Reason {
    ASKED_FOR("its values are asked for"),
    HANDED_OVER("another operation takes its values"),
    LIBRARY("a library takes or gives its values"),
    REPEATED("storing its values costs less than computing them for each use"),
    JOINED("storing the pieces side by side costs less than choosing among them"),
    COLUMNS("a reduction along columns must end before its results are used"),
    LONG_ROWS("its rows are too long for one block, which would have to hold their results"),
    OTHER_SHAPE("its reduction is used in another shape, or by several kernels"),
    NO_STRIDES("no strides describe how its values are used"),
    LENGTH("one kernel would be too large, and here the fewest bytes pass on");

    final String text;

    Reason(String text) {
        this.text = text;
    }
}
