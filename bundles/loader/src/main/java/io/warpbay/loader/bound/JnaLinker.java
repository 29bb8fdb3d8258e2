package io.warpbay.loader.bound;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import io.warpbay.internal.host.ForeignCalls;
import io.warpbay.internal.linker.Linker;
import io.warpbay.loader.pinned.Upcall;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The dynamic linker through JNA's primitives. Its {@code NativeLibrary} would start a cleaner thread. */
public final class JnaLinker implements Linker {
    private static final int JNA_DEFAULT = -1;
    private static final int DIRECT_CALLBACK = 1;
    private static final int RTLD_LAZY = 1;
    private static final int RTLD_NOLOAD = 4;

    private final MethodHandle open = primitive("open", long.class, String.class, int.class);
    private final MethodHandle close = primitive("close", void.class, long.class);
    private final MethodHandle findSymbol = primitive("findSymbol", long.class, long.class, String.class);

    /** Finding a function takes longer than a small product does. Those who compute never unload their library. */
    private final Map<Map.Entry<Long, String>, Function> computing = new ConcurrentHashMap<>();

    /** Called through reflection. */
    public JnaLinker() {}

    @Override
    public long open(String file) {
        try (ForeignCalls.Call call = ForeignCalls.into("the loading of " + file)) {
            return (Long) invoke(open, file, Platform.isWindows() ? JNA_DEFAULT : RTLD_LAZY);
        }
    }

    @Override
    public long findLoaded(String file) {
        // Bytes, since a String would start JNA's cleaner thread.
        byte[] name = (file + "\0").getBytes(UTF_8);
        if (Platform.isWindows()) {
            return function(open("kernel32.dll"), "GetModuleHandleA").invokeLong(new Object[] {name});
        }
        // Not JNA's open: for a file that exists but is not loaded there is no error text, and JNA crashes on that.
        return function(GLOBAL, "dlopen").invokeLong(new Object[] {name, RTLD_LAZY | RTLD_NOLOAD});
    }

    @Override
    public void close(long library) {
        invoke(close, library);
    }

    @Override
    public long symbol(long library, String name) {
        try {
            return (Long) invoke(findSymbol, library, name);
        } catch (UnsatisfiedLinkError absent) {
            return 0;
        }
    }

    @Override
    public int call(long library, String name, Object... arguments) {
        try (ForeignCalls.Call call = ForeignCalls.intoDriver(name)) {
            return function(library, name).invokeInt(arguments);
        }
    }

    @Override
    public long callLong(long library, String name, Object... arguments) {
        try (ForeignCalls.Call call = ForeignCalls.intoDriver(name)) {
            return function(library, name).invokeLong(arguments);
        }
    }

    @Override
    public int compute(long library, String name, Object... arguments) {
        return computing
                .computeIfAbsent(Map.entry(library, name), unused -> function(library, name))
                .invokeInt(arguments);
    }

    @Override
    public ByteBuffer allocate(int bytes) {
        long address = Native.malloc(Math.max(1, bytes));
        if (address == 0) {
            throw new OutOfMemoryError("There are no " + bytes + " bytes left outside the heap");
        }
        return new Pointer(address).getByteBuffer(0, bytes);
    }

    @Override
    public void free(ByteBuffer memory) {
        Native.free(Pointer.nativeValue(Native.getDirectBufferPointer(memory)));
    }

    @Override
    public long readLong(long address) {
        return new Pointer(address).getLong(0);
    }

    @Override
    public String readText(long address) {
        return new Pointer(address).getString(0, StandardCharsets.ISO_8859_1.name());
    }

    @Override
    public Map.Entry<Long, Object> upcall(Collection<Consumer<long[]>> listeners) {
        Upcall target = new Upcall(listeners);
        Method method = Stream.of(Upcall.class.getDeclaredMethods())
                .filter(each -> each.getName().equals("callback"))
                .findFirst()
                .orElseThrow();
        MethodHandle create = primitive(
                "createNativeCallback",
                long.class,
                com.sun.jna.Callback.class,
                Method.class,
                Class[].class,
                Class.class,
                int.class,
                int.class,
                String.class);
        // JNA's record of a callback begins with the function's address.
        return Map.entry(
                readLong((Long) invoke(
                        create,
                        target,
                        method,
                        method.getParameterTypes(),
                        void.class,
                        Function.C_CONVENTION,
                        DIRECT_CALLBACK,
                        UTF_8.name())),
                target);
    }

    private Function function(long library, String name) {
        return Function.getFunction(new Pointer((Long) invoke(findSymbol, library, name)));
    }

    private static Object invoke(MethodHandle method, Object... arguments) {
        try {
            return method.invokeWithArguments(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("JNA's " + method + " failed", e);
        }
    }

    // Reflection would resolve all of the class's methods, and some need AWT, which a slim runtime lacks.
    private static MethodHandle primitive(String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.privateLookupIn(Native.class, MethodHandles.lookup())
                    .findStatic(Native.class, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JNA has no " + name, e);
        }
    }
}
