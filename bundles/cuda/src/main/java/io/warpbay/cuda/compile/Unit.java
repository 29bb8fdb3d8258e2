package io.warpbay.cuda.compile;

import java.util.List;

/**
 * What the compiler is given.
 *
 * @param functions the expressions that name the functions to be launched
 * @param builtIn whether Warpbay wrote it, so that it includes no header and fuses no multiply and add
 */
public record Unit(String source, List<String> functions, boolean builtIn) {}
