package io.warpbay.loader.bound;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import io.warpbay.internal.loader.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** The dynamic linker through JNA's primitives. Its {@code NativeLibrary} would start a cleaner thread. */
public final class JnaLinker implements Linker {
    private static final int RTLD_LAZY = 1;
    private static final int RTLD_NOLOAD = 4;

    private final MethodHandle open = primitive("open", long.class, String.class, int.class);
    private final MethodHandle close = primitive("close", void.class, long.class);
    private final MethodHandle findSymbol = primitive("findSymbol", long.class, long.class, String.class);

    /** Called through reflection. */
    public JnaLinker() {}

    @Override
    public long open(String file) {
        return (Long) invoke(open, file, RTLD_LAZY);
    }

    @Override
    public long findLoaded(String file) {
        // Not JNA's open: for a file that exists but is not loaded there is no error text, and JNA crashes on that.
        Function dlopen = Function.getFunction(new Pointer((Long) invoke(findSymbol, GLOBAL, "dlopen")));
        return dlopen.invokeLong(new Object[] {file, RTLD_LAZY | RTLD_NOLOAD});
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
        long address = (Long) invoke(findSymbol, library, name);
        return Function.getFunction(new Pointer(address)).invokeInt(arguments);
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
