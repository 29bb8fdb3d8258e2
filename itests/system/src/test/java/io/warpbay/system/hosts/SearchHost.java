package io.warpbay.system.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.catalina.startup.Tomcat;

/** Deploys the example servlet's WAR or folder, and checks concurrent answers against plain Java. */
public final class SearchHost {
    private static final int ROWS = 5000;
    private static final int WIDTH = 48;
    private static final int CLIENTS = 16;
    private static final int REQUESTS = 400;

    private final double[][] vectors =
            IntStream.range(0, ROWS).mapToObj(SearchHost::vector).toArray(double[][]::new);
    private int port;

    private SearchHost() {}

    public static void main(String[] args) throws Exception {
        SearchHost host = new SearchHost();
        Path base = Files.createTempDirectory("tomcat");
        Files.createDirectory(base.resolve("webapps"));
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(base.toString());
        tomcat.setAddDefaultWebXmlToWebapp(false);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.addWebapp("/search", args[0])
                .addParameter("vectors", host.save(base.resolve("v.npy")).toString());
        tomcat.start();
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            host.port = tomcat.getConnector().getLocalPort();
            for (String bad : List.of("", "vector=1,2", "vector=x", "vector=NaN", "vector=1&count=-1")) {
                Footprint.require(host.open(bad).getResponseCode() == 400, bad);
            }
            for (Future<?> each : clients.invokeAll(IntStream.range(0, REQUESTS)
                    .<Callable<Object>>mapToObj(i -> () -> host.check(vector(ROWS + i)))
                    .toList())) {
                each.get();
            }
            System.out.println(REQUESTS + " answers are right");
            if (args.length > 1) {
                host.time(clients, Integer.parseInt(args[1]));
            }
        } finally {
            clients.shutdown();
            tomcat.stop();
            tomcat.destroy();
        }
    }

    /** Prints the requests that it answers in each of some seconds. */
    private void time(ExecutorService clients, int seconds) throws Exception {
        String query = "count=5&vector="
                + Arrays.stream(vector(0)).mapToObj(String::valueOf).collect(Collectors.joining(","));
        for (int second = 0; second < seconds; second++) {
            long end = System.nanoTime() + 1_000_000_000;
            AtomicLong answers = new AtomicLong();
            for (Future<?> each : clients.invokeAll(Collections.<Callable<Object>>nCopies(CLIENTS / 4, () -> {
                for (; System.nanoTime() < end; answers.incrementAndGet()) {
                    try (InputStream in = open(query).getInputStream()) {
                        in.readAllBytes();
                    }
                }
                return this;
            }))) {
                each.get();
            }
            System.out.println(answers + " requests a second");
        }
    }

    private String check(double[] query) throws IOException {
        double[] cosines = Stream.of(vectors)
                .mapToDouble(row -> dot(row, query) / Math.sqrt(dot(row, row) * dot(query, query)))
                .toArray();
        double[] sorted = Arrays.stream(cosines).sorted().toArray();
        String text = Arrays.stream(query).mapToObj(String::valueOf).collect(Collectors.joining(","));
        try (InputStream in = open("count=5&vector=" + text).getInputStream()) {
            String answer = new String(in.readAllBytes(), UTF_8);
            String[] words = answer.split("\\s+");
            Footprint.require(words.length == 10, answer);
            for (int i = 0; i < 5; i++) {
                double best = sorted[ROWS - 1 - i];
                Footprint.require(
                        Math.abs(cosines[Integer.parseInt(words[2 * i])] - best) < 1e-5
                                && Math.abs(Double.parseDouble(words[2 * i + 1]) - best) < 1e-5,
                        answer);
            }
            return answer;
        }
    }

    private HttpURLConnection open(String query) throws IOException {
        return (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/search/nearest?" + query)
                .toURL()
                .openConnection();
    }

    private Path save(Path file) throws IOException {
        byte[] header = "%-117s\n"
                .formatted("{'descr': '<f8', 'fortran_order': False, 'shape': (" + ROWS + ", " + WIDTH + ")}")
                .getBytes(UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(10 + header.length + Double.BYTES * ROWS * WIDTH)
                .order(ByteOrder.LITTLE_ENDIAN);
        bytes.put((byte) 0x93)
                .put("NUMPY\1\0".getBytes(UTF_8))
                .putShort((short) header.length)
                .put(header);
        Stream.of(vectors).flatMapToDouble(Arrays::stream).forEach(bytes::putDouble);
        return Files.write(file, bytes.array());
    }

    private static double[] vector(int seed) {
        return new java.util.SplittableRandom(seed).doubles(WIDTH, -1, 1).toArray();
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, WIDTH).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
