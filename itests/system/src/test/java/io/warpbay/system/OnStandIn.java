package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a test in its own JVM on the stand-in driver. It also fails if the driver refused a call or saw a leak. */
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(OnStandIn.Fork.class)
@interface OnStandIn {
    /** Environment variables, each as {@code NAME=value}. */
    String[] value() default {};

    /** The CUDA majors to run with, one after the other. */
    int[] toolkits() default 13;

    /** Sends a test's method to a child JVM, and is the main class there. */
    final class Fork implements InvocationInterceptor {
        public static void main(String[] args) throws ReflectiveOperationException {
            Class<?> type = Class.forName(args[0]);
            type.getDeclaredMethod(args[1]).invoke(type.getDeclaredConstructor().newInstance());
        }

        @Override
        public void interceptTestMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
                throws IOException {
            invocation.skip();
            Method method = call.getExecutable();
            OnStandIn script = method.getAnnotation(OnStandIn.class);
            for (int toolkit : script.toolkits()) {
                Child child = new Child(Files.createTempDirectory(Child.SHARED_HOME.getParent(), method.getName()))
                        .onStandIn(toolkit);
                Stream.of(script.value()).map(each -> each.split("=", 2)).forEach(each -> child.with(each[0], each[1]));
                child.java(
                                System.getProperty("java.class.path"),
                                Fork.class.getName(),
                                method.getDeclaringClass().getName(),
                                method.getName())
                        .succeeded();
                assertThat(child.trace().faults()).isEmpty();
            }
        }
    }
}
