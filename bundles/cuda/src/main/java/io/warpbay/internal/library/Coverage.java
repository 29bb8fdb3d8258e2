package io.warpbay.internal.library;

import java.util.List;

/**
 * Where a library runs under one toolkit.
 *
 * @param served the ids of those GPUs
 * @param pending whether it only awaits its download
 * @param reason why that is so
 */
record Coverage(List<String> served, boolean pending, String reason) {}
