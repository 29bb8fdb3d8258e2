package io.warpbay.system.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/**
 * Deploys the example servlet's WAR or folder, and checks concurrent answers. It also takes MiniLM's folder, and
 * perhaps the seconds for which to time it.
 */
public final class SearchHost {
    private static final int CLIENTS = 16;
    private static final int REQUESTS = 48;

    /** No question shares a noun or a verb with its answer. */
    private static final List<Map.Entry<String, String>> ANSWERS = List.of(
            Map.entry("I forgot my login details", "Reset your password on the account page."),
            Map.entry("When will my parcel arrive?", "Orders are delivered within three days."),
            Map.entry("a sweet French dessert", "Crème brûlée needs eggs, cream & <b>sugar</b>."),
            Map.entry("my puppy is ill", "Take a sick dog to the vet."));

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
        Context application = tomcat.addWebapp("/search", args[0]);
        String documents =
                ANSWERS.stream().map(Map.Entry::getValue).collect(Collectors.joining("\r\n\r\n", "\uFEFF", ""));
        application.addParameter(
                "documents",
                Files.writeString(base.resolve("documents.txt"), documents).toString());
        application.addParameter("model", args[1] + "/" + Embeddings.MODEL);
        application.addParameter("tokenizer", args[1] + "/" + Embeddings.TOKENIZER);
        tomcat.start();
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            host.port = tomcat.getConnector().getLocalPort();
            for (String bad : List.of("", "text=+", "text=a&count=x", "text=a&count=-1", "text=" + "a+".repeat(200))) {
                Footprint.require(host.open(bad).getResponseCode() == 400, bad);
            }
            for (Future<?> each : clients.invokeAll(IntStream.range(0, REQUESTS)
                    .<Callable<Object>>mapToObj(i -> () -> host.check(ANSWERS.get(i % ANSWERS.size())))
                    .toList())) {
                each.get();
            }
            System.out.println(REQUESTS + " answers are right");
            if (args.length > 2) {
                host.time(clients, Integer.parseInt(args[2]));
            }
        } finally {
            clients.shutdown();
            tomcat.stop();
            tomcat.destroy();
        }
    }

    /** Prints the requests that it answers in each of some seconds. */
    private void time(ExecutorService clients, int seconds) throws Exception {
        String query = "text=my+puppy+is+ill";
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

    private String check(Map.Entry<String, String> expected) throws IOException {
        try (InputStream in = open("count=2&text=" + URLEncoder.encode(expected.getKey(), UTF_8))
                .getInputStream()) {
            String answer = new String(in.readAllBytes(), UTF_8);
            Footprint.require(answer.matches("0\\.\\d+ " + Pattern.quote(expected.getValue()) + "\n.+\n"), answer);
            return answer;
        }
    }

    private HttpURLConnection open(String query) throws IOException {
        return (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/search/nearest?" + query)
                .toURL()
                .openConnection();
    }
}
