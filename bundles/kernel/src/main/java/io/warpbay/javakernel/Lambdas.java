package io.warpbay.javakernel;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.DType;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.javakernel.translate.Translation;
import io.warpbay.kernel.KernelCompilationException;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Finds the code behind lambdas. It keeps only text, and that no longer than the lambda's class lives. */
final class Lambdas implements Lambda.Translator {
    private static final int MAX_CAPTURED = 32;
    private static final Map<DType, Class<?>> OPERANDS = Map.of(
            DType.FLOAT32, float.class, DType.FLOAT64, double.class, DType.INT32, int.class, DType.INT64, long.class);

    private final Map<Class<?>, Routine> routines = Collections.synchronizedMap(new WeakHashMap<>());
    private final Lifetime lifetime;

    Lambdas(Lifetime lifetime) {
        this.lifetime = lifetime;
    }

    @Override
    public Lambda translate(Serializable function, DType type) {
        SerializedLambda lambda = describe(function);

        Routine routine = routines.get(function.getClass());
        if (routine == null) {
            routine = lifetime.translate(
                    function.getClass(),
                    () -> Translation.ofLambda(function.getClass(), lambda, requireNonNull(OPERANDS.get(type))));
            if (routine.words() - 1 > MAX_CAPTURED) {
                throw new KernelCompilationException(
                        function.getClass().getName(),
                        "It captures more than " + MAX_CAPTURED + " values. Write a kernel that takes an array.");
            }
            routines.put(function.getClass(), routine);
        }
        long[] words = new long[routine.words()];
        words[0] = routine.firstSite();
        int next = 1;
        for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
            next = Parameter.addWords(
                    requireNonNull(lambda.getCapturedArg(i), "A function cannot capture null"), words, next);
        }
        return new Lambda(routine, function, words, thrown -> {
            throw thrown;
        });
    }

    private static SerializedLambda describe(Serializable function) {
        Class<?> type = function.getClass();
        try {
            Method describing = type.getDeclaredMethod("writeReplace");
            describing.setAccessible(true);
            return (SerializedLambda) describing.invoke(function);
        } catch (InaccessibleObjectException e) {
            throw new KernelCompilationException(
                    type.getName(), "Its module must open the package " + type.getPackageName() + ".");
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new KernelCompilationException(
                    type.getName(), "An object of a class cannot run on a GPU. Write a lambda or a method reference.");
        }
    }
}
