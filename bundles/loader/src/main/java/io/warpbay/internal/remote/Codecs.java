package io.warpbay.internal.remote;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives a codec from a declared type. So what is read can only be of the types that the reader has declared. */
final class Codecs {
    private static final Codec LONG = of(
            (Long value, Message out) -> out.write(Long.BYTES).putLong(value),
            in -> in.read().getLong());
    private static final Codec INT = of((Integer value, Message out) -> out.putInt(value), Message::getInt);
    private static final Codec DOUBLE = of(
            (Double value, Message out) -> out.write(Double.BYTES).putDouble(value),
            in -> in.read().getDouble());
    private static final Codec FLOAT = of(
            (Float value, Message out) -> out.write(Float.BYTES).putFloat(value),
            in -> in.read().getFloat());
    private static final Codec BOOLEAN =
            of((Boolean value, Message out) -> out.putInt(value ? 1 : 0), in -> in.getInt() != 0);

    private static final Map<Class<?>, Codec> SIMPLE = Map.ofEntries(
            Map.entry(long.class, LONG),
            Map.entry(Long.class, LONG),
            Map.entry(int.class, INT),
            Map.entry(Integer.class, INT),
            Map.entry(double.class, DOUBLE),
            Map.entry(Double.class, DOUBLE),
            Map.entry(float.class, FLOAT),
            Map.entry(Float.class, FLOAT),
            Map.entry(boolean.class, BOOLEAN),
            Map.entry(String.class, of((String text, Message out) -> out.putText(text), Message::getText)),
            Map.entry(
                    Path.class,
                    of((Path path, Message out) -> out.putText(path.toString()), in -> Path.of(in.getText()))),
            Map.entry(
                    UUID.class,
                    of((UUID id, Message out) -> out.putText(id.toString()), in -> UUID.fromString(in.getText()))),
            Map.entry(byte[].class, of((byte[] bytes, Message out) -> out.putBytes(bytes), Message::getBytes)),
            Map.entry(
                    long[].class,
                    numbers(
                            long[]::new,
                            Long.BYTES,
                            (all, to) -> to.asLongBuffer().put(all),
                            (all, from) -> from.asLongBuffer().get(all))),
            Map.entry(
                    int[].class,
                    numbers(
                            int[]::new,
                            Integer.BYTES,
                            (all, to) -> to.asIntBuffer().put(all),
                            (all, from) -> from.asIntBuffer().get(all))),
            Map.entry(
                    float[].class,
                    numbers(
                            float[]::new,
                            Float.BYTES,
                            (all, to) -> to.asFloatBuffer().put(all),
                            (all, from) -> from.asFloatBuffer().get(all))),
            Map.entry(
                    double[].class,
                    numbers(
                            double[]::new,
                            Double.BYTES,
                            (all, to) -> to.asDoubleBuffer().put(all),
                            (all, from) -> from.asDoubleBuffer().get(all))));

    private Codecs() {}

    /** Tells whether objects of a class cross as values. */
    static boolean isValue(Class<?> type) {
        return SIMPLE.containsKey(type) || type.isRecord() || type.isEnum();
    }

    /** Returns the codec of a type, which takes null unless that is primitive. */
    static Codec forType(Type type) {
        Class<?> raw = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        if (raw.isPrimitive()) {
            return requireNonNull(SIMPLE.get(raw));
        }
        Codec present = type instanceof ParameterizedType generic ? forGeneric(raw, generic) : forClass(raw);
        return of(
                (value, out, end) -> {
                    out.putInt(value == null ? 0 : 1);
                    if (value != null) {
                        present.write(value, out, end);
                    }
                },
                (in, end) -> in.getInt() == 0 ? null : present.read(in, end));
    }

    private static Codec forGeneric(Class<?> raw, ParameterizedType type) {
        Type item = type.getActualTypeArguments()[0];
        if (raw == List.class) {
            return sequence(item, all -> (List<?>) all, List::copyOf);
        }
        if (raw == Set.class) {
            return sequence(item, all -> (Set<?>) all, Set::copyOf);
        }
        return raw == Optional.class
                ? sequence(
                        item,
                        one -> ((Optional<?>) one).stream().toList(),
                        all -> all.stream().findFirst())
                : forClass(raw);
    }

    private static Codec forClass(Class<?> type) {
        if (type == Object[].class) {
            return sequence(Object.class, all -> Arrays.asList((Object[]) all), List::toArray);
        }
        if (type.isEnum()) {
            List<?> constants = List.of(type.getEnumConstants());
            return of(
                    (Object value, Message out) -> out.putInt(constants.indexOf(value)),
                    in -> constants.get(in.getInt()));
        }
        if (type.isRecord()) {
            return record(type);
        }
        return SIMPLE.getOrDefault(
                type,
                of(
                        (value, out, end) -> end.writeObject(requireNonNull(value), type, out),
                        (in, end) -> end.readObject(type, in)));
    }

    private static Codec sequence(
            Type itemType, Function<Object, Collection<?>> items, Function<List<@Nullable Object>, Object> collect) {
        Codec item = forType(itemType);
        return of(
                (value, out, end) -> {
                    Collection<?> all = items.apply(requireNonNull(value));
                    out.putInt(all.size());
                    all.forEach(each -> item.write(each, out, end));
                },
                (in, end) -> {
                    List<@Nullable Object> all = new ArrayList<>();
                    for (int left = in.getCount(Integer.BYTES); left > 0; left--) {
                        all.add(item.read(in, end));
                    }
                    return collect.apply(all);
                });
    }

    private static Codec record(Class<?> type) {
        RecordComponent[] parts = type.getRecordComponents();
        Codec[] codecs =
                Stream.of(parts).map(part -> forType(part.getGenericType())).toArray(Codec[]::new);
        Method[] accessors = Stream.of(parts).map(RecordComponent::getAccessor).toArray(Method[]::new);
        Constructor<?> constructor = reflectively(() -> type.getDeclaredConstructor(
                Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new)));
        AccessibleObject.setAccessible(accessors, true);
        constructor.setAccessible(true);
        return of(
                (value, out, end) -> {
                    for (int i = 0; i < codecs.length; i++) {
                        Method accessor = accessors[i];
                        codecs[i].write(reflectively(() -> accessor.invoke(value)), out, end);
                    }
                },
                (in, end) -> {
                    @Nullable Object[] values = new Object[codecs.length];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = codecs[i].read(in, end);
                    }
                    return reflectively(() -> constructor.newInstance(values));
                });
    }

    private static <A> Codec numbers(
            IntFunction<A> create, int bytesEach, BiConsumer<A, ByteBuffer> put, BiConsumer<A, ByteBuffer> get) {
        return of(
                (A all, Message out) -> {
                    int bytes = Math.multiplyExact(Array.getLength(all), bytesEach);
                    ByteBuffer data = out.putInt(Array.getLength(all)).write(bytes);
                    put.accept(all, data);
                    data.position(data.position() + bytes);
                },
                in -> {
                    int count = in.getCount(bytesEach);
                    A all = create.apply(count);
                    get.accept(all, in.read());
                    in.read().position(in.read().position() + count * bytesEach);
                    return all;
                });
    }

    @SuppressWarnings("unchecked") // a codec is only given values of its type
    private static <T> Codec of(BiConsumer<T, Message> write, Function<Message, T> read) {
        return of((value, out, end) -> write.accept((T) requireNonNull(value), out), (in, end) -> read.apply(in));
    }

    private static Codec of(Writer writer, Reader reader) {
        return new Codec() {
            @Override
            public void write(@Nullable Object value, Message out, End end) {
                writer.write(value, out, end);
            }

            @Override
            public @Nullable Object read(Message in, End end) {
                return reader.read(in, end);
            }
        };
    }

    private static <T> T reflectively(Reflection<T> access) {
        try {
            return access.get();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("A record cannot be taken apart or put together", e);
        }
    }

    private interface Writer {
        void write(@Nullable Object value, Message out, Codec.End end);
    }

    private interface Reader {
        @Nullable
        Object read(Message in, Codec.End end);
    }

    private interface Reflection<T> {
        T get() throws ReflectiveOperationException;
    }
}
