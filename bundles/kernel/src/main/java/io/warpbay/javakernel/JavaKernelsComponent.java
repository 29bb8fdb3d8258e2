package io.warpbay.javakernel;

import io.warpbay.WarpbayException;
import io.warpbay.device.Device;
import io.warpbay.internal.array.ArrayLibrary;
import io.warpbay.internal.compiler.kernel.Lambda;
import io.warpbay.internal.compiler.kernel.Routine;
import io.warpbay.internal.device.ComputeDevice;
import io.warpbay.internal.device.Workers;
import io.warpbay.internal.host.BundleClasses;
import io.warpbay.internal.runtime.Key;
import io.warpbay.internal.runtime.Settings;
import io.warpbay.javakernel.translate.Translation;
import io.warpbay.kernel.GridThread;
import io.warpbay.kernel.JavaKernels;
import io.warpbay.kernel.Kernel;
import io.warpbay.kernel.KernelCode;
import io.warpbay.kernel.KernelCompilationException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Offers Java kernels, and lends the arrays the translator of lambdas. */
@Component
public final class JavaKernelsComponent implements JavaKernels, ArrayLibrary {
    private static final int MAX_PARAMETERS = 64;
    /** Half of what a launch can take. */
    private static final int MAX_WORDS = 256;

    private final Lifetime lifetime = new Lifetime();
    private final Lambdas lambdas = new Lambdas(lifetime);
    private final Workers workers =
            new Workers("warpbay-kernel", Runtime.getRuntime().availableProcessors());
    private final List<ComputeDevice> devices = new CopyOnWriteArrayList<>();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable Settings settings;

    /** Without the arrays' default device, this is wired to another revision of their bundle, and cannot take them. */
    @Reference(target = "(" + Device.DEFAULT + "=true)", policy = ReferencePolicy.DYNAMIC)
    @SuppressWarnings("UnusedVariable")
    private volatile @Nullable ComputeDevice defaultDevice;

    @Override
    public Kernel compile(Class<?> owner, String method) {
        return lifetime.translate(owner, () -> compile(owner, method, true));
    }

    @Override
    public Kernel compileUnchecked(Class<?> owner, String method) {
        return lifetime.translate(owner, () -> compile(owner, method, false));
    }

    @Override
    public <T> Optional<T> serve(Class<T> type, Device device) {
        return type == Lambda.Translator.class ? Optional.of(type.cast(lambdas)) : Optional.empty();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addDevice(ComputeDevice device) {
        devices.add(device);
    }

    void removeDevice(ComputeDevice device) {
        devices.remove(device);
    }

    @Deactivate
    void deactivate(BundleContext context) {
        BundleClasses.loadBeforeStop(context);
        lifetime.end();
        workers.close();
    }

    private Kernel compile(Class<?> owner, String methodName, boolean checksBounds) {
        String name = Settings.printable(owner.getSimpleName() + "." + methodName);
        List<Method> methods = Stream.of(owner.getDeclaredMethods())
                .filter(method -> method.getName().equals(methodName)
                        && Modifier.isStatic(method.getModifiers())
                        && method.getReturnType() == void.class
                        && method.getParameterCount() > 0
                        && method.getParameterTypes()[0] == GridThread.class)
                .toList();
        if (methods.size() != 1) {
            throw new IllegalArgumentException("A kernel needs exactly one method static void " + name
                    + "(GridThread, ...), but there are " + methods.size());
        }
        Method method = methods.get(0);
        Translation translation = Translation.ofKernel(name, method, checksBounds);
        List<Class<?>> parameters = List.of(method.getParameterTypes()).subList(1, method.getParameterCount());
        if (!parameters.stream().allMatch(Parameter::isPassable)
                || parameters.stream().noneMatch(Class::isArray)
                || parameters.size() > MAX_PARAMETERS
                || translation.routine().words() > MAX_WORDS) {
            throw new KernelCompilationException(
                    name,
                    "After the GridThread it must take at least one array of byte, short, int, long, float or double,"
                            + " and otherwise primitives or small records of them, up to " + MAX_PARAMETERS
                            + " in all.");
        }
        if (!method.trySetAccessible()) {
            throw new KernelCompilationException(
                    name, "Its module must open the package " + owner.getPackageName() + ".");
        }
        return new JavaKernel(method, translation, workers, this::codeOf, this::checksRaces);
    }

    private boolean checksRaces() {
        Settings inForce = settings;
        return inForce != null && inForce.get(Key.KERNEL_RACES).orElse(false);
    }

    private KernelCode codeOf(Routine routine) {
        return devices.stream()
                .sorted(Comparator.comparing(Device::id))
                .flatMap(device -> device.codeOf(routine).stream())
                .findFirst()
                .orElseGet(() -> new SourceOnly(routine.source()));
    }

    private record SourceOnly(String cudaC) implements KernelCode {
        @Override
        public String ptx() {
            throw new WarpbayException(
                    "PTX is made for a GPU, and none is in use. The command warpbay info tells why.");
        }

        @Override
        public Optional<String> sass() {
            return Optional.empty();
        }

        @Override
        public String toString() {
            return cudaC;
        }
    }
}
