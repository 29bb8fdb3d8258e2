package io.warpbay.loader.bound;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.warpbay.internal.loader.Linker;
import java.lang.reflect.Method;

/** The dynamic linker through JNA's primitives. Its {@code NativeLibrary} would start a cleaner thread. */
public final class JnaLinker implements Linker {
    private static final int RTLD_LAZY = 1;
    private static final int RTLD_NOLOAD = 4;

    private final Method open = primitive("open", String.class, int.class);
    private final Method close = primitive("close", long.class);
    private final Method findSymbol = primitive("findSymbol", long.class, String.class);

    /** Called through reflection. */
    public JnaLinker() {}

    @Override
    public long open(String file) {
        return (Long) invoke(open, file, RTLD_LAZY);
    }

    @Override
    public long findLoaded(String file) {
        return orZero(open, file, RTLD_LAZY | RTLD_NOLOAD);
    }

    @Override
    public void close(long library) {
        invoke(close, library);
    }

    @Override
    public long symbol(long library, String name) {
        return orZero(findSymbol, library, name);
    }

    @Override
    public int call(long library, String name, Object... arguments) {
        long address = (Long) invoke(findSymbol, library, name);
        return Function.getFunction(new Pointer(address)).invokeInt(arguments);
    }

    private static long orZero(Method method, Object... arguments) {
        try {
            return (Long) invoke(method, arguments);
        } catch (UnsatisfiedLinkError absent) {
            return 0;
        }
    }

    private static Object invoke(Method method, Object... arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof UnsatisfiedLinkError refusal) {
                throw refusal;
            }
            throw new LinkageError("JNA's " + method.getName() + " failed", e);
        }
    }

    private static Method primitive(String name, Class<?>... parameters) {
        try {
            Method method = Native.class.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("This JNA has no " + name, e);
        }
    }
}
