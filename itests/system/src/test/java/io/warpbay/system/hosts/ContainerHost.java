package io.warpbay.system.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * A framework with every bundle, the API's too, and a consumer. Its arguments are {@code updates}, {@code chaos},
 * {@code late} or {@code console}, a count, the command line's jars' folder and that of the hosts' jars.
 */
public final class ContainerHost {
    private final Container container;
    private final Framework framework;
    private final Map<Bundle, byte[]> own;
    private final Bundle consumer;

    private ContainerHost(Path lib, Path hosts) throws Exception {
        container = Container.with(lib, "cublas", "kernel");
        framework = container.framework();
        own = container.own();
        container.install(hosts.resolve("warpbay-console.jar"));
        consumer = container.install(hosts.resolve("warpbay-consumer.jar"));
        container.startAll();
    }

    public static void main(String[] args) throws Exception {
        ContainerHost host = new ContainerHost(Path.of(args[2]), Path.of(args[3]));
        try {
            if (!args[0].equals("console")) {
                host.awaitResult();
            }
            if (args[0].equals("chaos")) {
                host.shake(Integer.parseInt(args[1]));
            } else if (args[0].equals("late")) {
                host.compileAfterRefreshes();
            } else if (args[0].equals("console")) {
                host.serveConsole(Path.of(args[3]));
            } else {
                host.updateConsumer(Integer.parseInt(args[1]));
            }
        } finally {
            host.container.close();
        }
    }

    /** Prints the console's address, and runs the consumer's job for each line of input. */
    private void serveConsole(Path hosts) throws Exception {
        container.install(hosts.resolve("warpbay-webconsole.jar"));
        container.install(hosts.resolve("org.apache.felix.configadmin.jar"));
        for (File jar : hosts.resolveSibling("web").toFile().listFiles()) {
            container.install(jar.toPath());
        }
        container.startAll();
        while (endpoints().isEmpty() || job().isEmpty()) {
            Thread.sleep(50);
        }
        System.out.println(endpoints().get(0));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (input.readLine() != null) {
            try {
                System.out.println("Job: " + job().orElseThrow().call());
            } catch (RuntimeException e) {
                System.out.println("Job: " + e);
            }
        }
    }

    private List<String> endpoints() throws Exception {
        return Stream.of(framework.getBundleContext().getAllServiceReferences(null, null))
                .flatMap(service -> Stream.ofNullable((String[]) service.getProperty("osgi.http.endpoint")))
                .flatMap(Stream::of)
                .toList();
    }

    private void updateConsumer(int times) throws Exception {
        List<WeakReference<ClassLoader>> old = new ArrayList<>();
        Footprint first = null;
        for (int round = 0; round < times; round++) {
            old.add(new WeakReference<>(consumer.adapt(BundleWiring.class).getClassLoader()));
            consumer.update(new ByteArrayInputStream(own.get(consumer)));
            refresh(consumer);
            awaitResult();
            first = first == null ? Footprint.now() : first;
        }
        Footprint.requireCollected(old);
        Footprint.now().requireNoMoreThan(first);
    }

    private void compileAfterRefreshes() throws Exception {
        BundleContext context = framework.getBundleContext();
        ServiceReference<?> reference = context.getAllServiceReferences("io.warpbay.kernel.JavaKernels", null)[0];
        Object kernels = context.getService(reference);
        Method compile = kernels.getClass().getMethod("compile", Class.class, String.class);
        for (Bundle refreshed : List.of(consumer, reference.getBundle())) {
            Class<?> source = consumer.loadClass("io.warpbay.consumer.Computation");
            refresh(refreshed);
            try {
                System.out.println("Compiled " + compile.invoke(kernels, source, "count"));
            } catch (InvocationTargetException e) {
                System.out.println(e.getCause());
            }
            awaitResult();
        }
    }

    private void shake(int steps) throws Exception {
        AtomicBoolean stopped = new AtomicBoolean();
        Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
        Queue<Throwable> unclear = new ConcurrentLinkedQueue<>();
        List<Thread> load = Stream.generate(() -> new Thread(() -> callUntil(stopped, outcomes, unclear)))
                .limit(3)
                .toList();
        load.forEach(Thread::start);
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        List<Bundle> bundles = List.copyOf(own.keySet());
        Random random = new Random(4);
        try {
            for (int step = 1; step <= steps; step++) {
                Bundle bundle = bundles.get(random.nextInt(bundles.size()));
                Optional.ofNullable(bundle.adapt(BundleWiring.class))
                        .ifPresent(wiring -> loaders.add(new WeakReference<>(wiring.getClassLoader())));
                switch (random.nextInt(4)) {
                    case 0 -> bundle.start();
                    case 1 -> bundle.stop();
                    case 2 -> bundle.update(new ByteArrayInputStream(own.get(bundle)));
                    default -> refresh(bundle);
                }
                Thread.sleep(random.nextInt(20));
                if (step % 10 == 0) {
                    heal();
                }
            }
        } finally {
            stopped.set(true);
            for (Thread thread : load) {
                thread.join();
            }
        }
        System.out.println(outcomes);
        if (!unclear.isEmpty()) {
            throw new AssertionError(
                    unclear.stream()
                            .map(Throwable::toString)
                            .distinct()
                            .toList()
                            .toString(),
                    unclear.peek());
        }
        refresh(bundles.toArray(Bundle[]::new));
        awaitResult();
        Footprint.requireCollected(loaders);
    }

    /** Goes on calling a service after it has gone, as a careless thread does. */
    private void callUntil(AtomicBoolean stopped, Map<String, Integer> outcomes, Queue<Throwable> unclear) {
        Callable<?> job = null;
        while (!stopped.get()) {
            try {
                job = job().orElse(job);
                Footprint.requireResult((String) job.call());
                outcomes.merge("result", 1, Integer::sum);
            } catch (Throwable e) {
                boolean clear = e instanceof IllegalStateException
                        || e.getClass().getName().equals("io.warpbay.WarpbayException");
                // The consumer's own classes, once it is refreshed, are its own business.
                if (!clear
                                && Stream.of(e.getStackTrace())
                                        .anyMatch(frame ->
                                                frame.getClassName().matches("io\\.warpbay\\.(?!consumer|system).*"))
                        || e instanceof AssertionError) {
                    unclear.add(e);
                }
                outcomes.merge(e.getClass().getSimpleName(), 1, Integer::sum);
            }
            LockSupport.parkNanos(2_000_000);
        }
    }

    private void heal() throws Exception {
        // Bundles that are wired to different revisions of the API cannot see each other's services.
        refresh();
        for (Bundle bundle : own.keySet()) {
            bundle.start();
        }
        awaitResult();
    }

    private void awaitResult() throws Exception {
        Exception last = null;
        for (int attempt = 0; attempt < 3000; attempt++) {
            try {
                Footprint.requireResult((String) job().orElseThrow().call());
                return;
            } catch (NoSuchElementException | IllegalStateException e) {
                last = e;
                Thread.sleep(20);
            }
        }
        throw new AssertionError("The consumer does not come back", last);
    }

    private Optional<Callable<?>> job() {
        BundleContext context = framework.getBundleContext();
        return Optional.ofNullable(context.getServiceReference(Callable.class.getName()))
                .map(reference -> {
                    Callable<?> job = (Callable<?>) context.getService(reference);
                    context.ungetService(reference);
                    return job;
                });
    }

    private void refresh(Bundle... bundles) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        framework
                .adapt(FrameworkWiring.class)
                .refreshBundles(bundles.length == 0 ? null : List.of(bundles), event -> done.countDown());
        Footprint.require(done.await(2, TimeUnit.MINUTES), "A refresh hangs");
    }
}
