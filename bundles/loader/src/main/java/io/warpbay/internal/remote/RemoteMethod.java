package io.warpbay.internal.remote;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method of an interface, with the number and the codecs that both ends derive from it. */
final class RemoteMethod {
    final Method method;
    final int number;
    final Crosses.Way way;

    /** Made on first use, since an interface may have methods that never cross. A race only makes them twice. */
    private volatile Codec @Nullable [] parameters;

    private volatile @Nullable Codec result;

    private RemoteMethod(Method method, int number) {
        this.method = method;
        this.number = number;
        Crosses crosses = method.getAnnotation(Crosses.class);
        way = crosses == null ? Crosses.Way.ROUND_TRIP : crosses.value();
        method.setAccessible(true);
    }

    /** Returns an interface's methods by their numbers. */
    static List<RemoteMethod> allOf(Class<?> type) {
        List<Method> methods = Stream.of(type.getMethods())
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
        return IntStream.range(0, methods.size())
                .mapToObj(number -> new RemoteMethod(methods.get(number), number))
                .toList();
    }

    void writeArguments(@Nullable Object[] arguments, Message out, Codec.End end) {
        Codec[] codecs = parameters();
        for (int i = 0; i < codecs.length; i++) {
            codecs[i].write(arguments[i], out, end);
        }
    }

    @Nullable
    Object[] readArguments(Message in, Codec.End end) {
        Codec[] codecs = parameters();
        @Nullable Object[] arguments = new Object[codecs.length];
        for (int i = 0; i < codecs.length; i++) {
            arguments[i] = codecs[i].read(in, end);
        }
        return arguments;
    }

    void writeResult(@Nullable Object[] arguments, @Nullable Object value, Message out, Codec.End end) {
        if (method.getReturnType() != void.class) {
            result(arguments).write(value, out, end);
        }
        arraysAmong(arguments).forEach(array -> Codecs.forType(array.getClass()).write(array, out, end));
    }

    @Nullable
    Object readResult(@Nullable Object[] arguments, Message in, Codec.End end) {
        Object value =
                method.getReturnType() == void.class ? null : result(arguments).read(in, end);
        for (Object array : arraysAmong(arguments)) {
            Object changed = requireNonNull(Codecs.forType(array.getClass()).read(in, end));
            System.arraycopy(changed, 0, array, 0, Array.getLength(array));
        }
        return value;
    }

    private List<Object> arraysAmong(@Nullable Object[] arguments) {
        return way != Crosses.Way.WITH_ARRAYS
                ? List.of()
                : Stream.of(arguments)
                        .flatMap(each -> each instanceof Object[] more ? Stream.of(more) : Stream.ofNullable(each))
                        .filter(each -> each.getClass().isArray())
                        .toList();
    }

    private Codec[] parameters() {
        Codec[] known = parameters;
        if (known == null) {
            known = Stream.of(method.getGenericParameterTypes())
                    .map(Codecs::forType)
                    .toArray(Codec[]::new);
            parameters = known;
        }
        return known;
    }

    /** A method that returns its type parameter takes the class first. */
    private Codec result(@Nullable Object[] arguments) {
        Codec known = result;
        if (known != null) {
            return known;
        }
        if (method.getGenericReturnType() instanceof TypeVariable<?>) {
            return Codecs.forType((Class<?>) requireNonNull(arguments[0]));
        }
        known = Codecs.forType(method.getGenericReturnType());
        result = known;
        return known;
    }
}
