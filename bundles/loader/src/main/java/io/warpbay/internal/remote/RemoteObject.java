package io.warpbay.internal.remote;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stands behind the proxy of an object in the other process. */
public final class RemoteObject implements InvocationHandler {
    private static final Object[] NO_ARGUMENTS = {};

    private final Class<?> type;
    private final Map<Method, RemoteMethod> methods = new HashMap<>();
    private final Map<RemoteMethod, Object> constants = new ConcurrentHashMap<>();
    private final boolean alwaysWaits;
    private volatile Target target;

    private RemoteObject(Class<?> type, Target target, boolean alwaysWaits) {
        this.type = type;
        this.target = target;
        this.alwaysWaits = alwaysWaits;
        RemoteMethod.allOf(type).forEach(each -> methods.put(each.method, each));
    }

    static <T> T proxy(Class<T> type, Target target) {
        return type.cast(new RemoteObject(type, target, false).proxy());
    }

    /** Returns a twin of a proxy whose calls are all round trips; or an object of this process itself. */
    public static <T> T waiting(Class<T> type, T object) {
        RemoteObject remote = behind(object);
        return remote == null ? object : type.cast(new RemoteObject(type, remote.target, true).proxy());
    }

    /** Lets a proxy stand for what another does from now on, which may be in another process. */
    public static <T> void redirect(T proxy, T successor) {
        requireNonNull(behind(proxy)).target = requireNonNull(behind(successor)).target;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? NO_ARGUMENTS : given;
        RemoteMethod remote = methods.get(method);
        if (remote == null) {
            return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
        }
        Object result = remote.way == Crosses.Way.ONCE ? constants.get(remote) : null;
        if (result == null) {
            result = target.call(remote, arguments, alwaysWaits || remote.way != Crosses.Way.ONE_WAY);
            if (result != null && remote.way == Crosses.Way.ONCE) {
                constants.put(remote, result);
            }
        }
        return result;
    }

    private Object proxy() {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this);
    }

    private static @Nullable RemoteObject behind(Object object) {
        return Proxy.isProxyClass(object.getClass())
                        && Proxy.getInvocationHandler(object) instanceof RemoteObject remote
                ? remote
                : null;
    }

    /** Makes the calls of one object. */
    interface Target {
        @Nullable
        Object call(RemoteMethod method, @Nullable Object[] arguments, boolean waits) throws Throwable;
    }
}
