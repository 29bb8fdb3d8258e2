package io.warpbay.javakernel.host;

import java.lang.reflect.Method;
import java.util.function.UnaryOperator;

/**
 * A kernel's method, or a copy of it.
 *
 * @param adapter gives an argument as the method takes it
 */
public record HostMethod(Method method, UnaryOperator<Object> adapter) {
    /** Takes the original, which is accessible. */
    public static HostMethod of(Method method) {
        return new HostMethod(method, UnaryOperator.identity());
    }
}
