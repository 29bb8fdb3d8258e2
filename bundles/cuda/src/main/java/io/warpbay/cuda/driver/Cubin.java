package io.warpbay.cuda.driver;

import java.util.List;

/**
 * Machine code for one architecture.
 *
 * @param image the ELF file
 * @param symbols the mangled names of the functions that were asked for
 */
@SuppressWarnings("ArrayRecordComponent")
public record Cubin(byte[] image, List<String> symbols) {}
