package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.device.Device;
import io.warpbay.embed.Warpbay;
import io.warpbay.onnx.Precision;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.text.Embedder;
import io.warpbay.text.EmbeddingOptions;
import io.warpbay.text.TextModels;
import io.warpbay.toolkit.Preference;
import io.warpbay.toolkit.ToolkitService;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Loads MiniLM from a folder, and puts it under load: {@code FOLDER speed SECONDS}, {@code FOLDER soak REQUESTS}, or
 * with a worker {@code FOLDER faults COUNT [TOOLKIT]...}, which swaps to each toolkit and then kills the worker so
 * often.
 */
public final class Embeddings {
    static final String MODEL = "all-minilm-l6-v2.onnx";
    static final String TOKENIZER = "all-minilm-l6-v2-tokenizer.json";
    private static final int CLIENTS = Integer.getInteger("clients", 200);
    private static final int TOKENS = Integer.getInteger("tokens", 128);

    private final Embedder embedder;
    private final List<String> texts;
    private final List<float[]> vectors;
    private final AtomicLong answers = new AtomicLong();

    /** Most texts are short, as questions are, and each length occurs. */
    private Embeddings(Embedder embedder) {
        this.embedder = embedder;
        List<String> words = List.of("harbour", "rain", "seven", "quietly", "engine", "blue", "the");
        Random random = new Random(1);
        texts = IntStream.range(0, 2 * CLIENTS)
                .mapToObj(i -> random.ints(
                                1 + (long) (Math.pow(random.nextDouble(), 4) * (TOKENS - 2)), 0, words.size())
                        .mapToObj(words::get)
                        .collect(Collectors.joining(" ")))
                .toList();
        vectors = texts.stream().map(embedder::embed).toList();
    }

    public static void main(String[] args) throws Exception {
        EmbeddingOptions options = EmbeddingOptions.DEFAULT
                .withMaxTokens(TOKENS)
                .withPrecision(Boolean.getBoolean("half") ? Precision.HALF : Precision.EXACT);
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            Embeddings load = new Embeddings(warpbay.service(TextModels.class)
                    .load(scope, Path.of(args[0], MODEL), Path.of(args[0], TOKENIZER), options));
            int number = Integer.parseInt(args[2]);
            switch (args[1]) {
                case "speed" -> load.time(number);
                case "soak" -> load.soak(number, scope.device());
                default -> load.disturb(warpbay, number, List.of(args).subList(3, args.length));
            }
        }
    }

    private void time(int seconds) throws Exception {
        for (int round = 0; round < 4; round++) {
            for (int clients : new int[] {1, CLIENTS}) {
                long start = System.nanoTime();
                long[] nanos = serve(clients, () -> System.nanoTime() - start < seconds * 1e9);
                System.out.printf(
                        "Round %d, %d clients: %.0f requests a second; %.2f ms in the median, %.2f at the 99th percentile%n",
                        round,
                        clients,
                        nanos.length * 1e9 / (System.nanoTime() - start),
                        nanos[nanos.length / 2] / 1e6,
                        nanos[nanos.length * 99 / 100] / 1e6);
            }
        }
    }

    private void soak(int requests, Device device) throws Exception {
        for (int fifth = 1; fifth <= 5; fifth++) {
            long goal = (long) requests * fifth / 5;
            serve(CLIENTS, () -> answers.get() < goal);
            System.out.println(answers + " requests: " + Footprint.now() + ", "
                    + (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() >> 20) + " MiB of heap, "
                    + device.memory());
        }
    }

    private void disturb(Warpbay warpbay, int kills, List<String> toolkits) throws Exception {
        AtomicBoolean goesOn = new AtomicBoolean(true);
        java.util.concurrent.FutureTask<long[]> serving =
                new java.util.concurrent.FutureTask<>(() -> serve(CLIENTS, goesOn::get));
        new Thread(serving).start();
        Supplier<Report.Worker> worker =
                () -> warpbay.service(ReportService.class).report().worker().orElseThrow();
        try {
            for (int step = 0; step <= toolkits.size() + kills; step++) {
                for (long goal = answers.get() + 2L * CLIENTS; answers.get() < goal && !serving.isDone(); ) {
                    Thread.sleep(5);
                }
                if (step < toolkits.size()) {
                    warpbay.service(ToolkitService.class).swap(Preference.of(Path.of(toolkits.get(step))));
                } else if (step < toolkits.size() + kills) {
                    ProcessHandle.of(worker.get().pid().orElseThrow())
                            .orElseThrow()
                            .destroyForcibly();
                }
            }
        } finally {
            goesOn.set(false);
        }
        System.out.println(serving.get().length + " right answers and no failure, through " + toolkits.size()
                + " swaps and " + worker.get().restarts() + " faults");
    }

    /** Returns the requests' times in order. Each answer must be what its text gave alone. */
    private long[] serve(int clients, BooleanSupplier goesOn) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            LongStream.Builder all = LongStream.builder();
            for (Future<LongStream> each : threads.invokeAll(IntStream.range(0, clients)
                    .<Callable<LongStream>>mapToObj(client -> () -> ask(new Random(answers.get() + client), goesOn))
                    .toList())) {
                each.get().forEach(all);
            }
            return all.build().sorted().toArray();
        } finally {
            threads.shutdown();
        }
    }

    private LongStream ask(Random random, BooleanSupplier goesOn) {
        LongStream.Builder nanos = LongStream.builder();
        for (; goesOn.getAsBoolean(); answers.incrementAndGet()) {
            int text = random.nextInt(texts.size());
            long start = System.nanoTime();
            float[] vector = embedder.embed(texts.get(text));
            nanos.add(System.nanoTime() - start);
            double tolerance = Boolean.getBoolean("half") ? 5e-3 : 1e-5;
            Footprint.require(
                    IntStream.range(0, vector.length)
                            .allMatch(i -> Math.abs(vector[i] - vectors.get(text)[i]) < tolerance),
                    texts.get(text));
        }
        return nanos.build();
    }
}
