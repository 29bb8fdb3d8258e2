package io.warpbay.internal.remote;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The objects that the other end may call, by their numbers. Any thread may call it. */
final class Exports {
    private final Map<Integer, Export> all = new ConcurrentHashMap<>();
    private final AtomicInteger next = new AtomicInteger();

    /** Returns the number under which an object is called as an interface. The first is zero. */
    int add(Object target, Class<?> type) {
        int number = next.getAndIncrement();
        all.put(number, new Export(target, RemoteMethod.allOf(type)));
        return number;
    }

    @Nullable
    Export get(int number) {
        return all.get(number);
    }

    void remove(int number) {
        all.remove(number);
    }

    /** An object, and the methods of its interface. */
    static final class Export {
        final Object target;
        final List<RemoteMethod> methods;
        private final @Nullable RemoteMethod beforeEach;

        Export(Object target, List<RemoteMethod> methods) {
            this.target = target;
            this.methods = methods;
            beforeEach = methods.stream()
                    .filter(method -> method.way == Crosses.Way.BEFORE_EACH)
                    .findFirst()
                    .orElse(null);
        }

        /** Sets the state that a caller's thread has asked of this object. */
        void prepareThread() throws ReflectiveOperationException {
            requireNonNull(beforeEach).method.invoke(target);
        }
    }
}
