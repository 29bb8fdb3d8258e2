package io.warpbay.system.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The consumer as an exploded WAR, with Warpbay inside it. */
public final class WebApplication {
    private WebApplication() {}

    public static Path assemble(Path folder, Path lib, Path hosts) throws IOException {
        Path jars = Files.createDirectories(folder.resolve("WEB-INF/lib"));
        for (String name : List.of(
                "warpbay-api",
                "warpbay-embed",
                "warpbay-embed-cublas",
                "warpbay-embed-kernel",
                "org.apache.felix.framework",
                "slf4j-api",
                "slf4j-simple",
                "warpbay-consumer",
                "warpbay-embed-console")) {
            Files.copy(
                    (Files.exists(lib.resolve(name + ".jar")) ? lib : hosts).resolve(name + ".jar"),
                    jars.resolve(name + ".jar"));
        }
        Files.writeString(folder.resolve("WEB-INF/web.xml"), """
                <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
                  <absolute-ordering/>
                  <servlet>
                    <servlet-name>compute</servlet-name>
                    <servlet-class>io.warpbay.consumer.ComputeServlet</servlet-class>
                  </servlet>
                  <servlet-mapping><servlet-name>compute</servlet-name><url-pattern>/*</url-pattern></servlet-mapping>
                </web-app>""");
        return folder;
    }

    public static String ask(int port, String path) throws IOException {
        URLConnection connection =
                URI.create("http://127.0.0.1:" + port + path + "/").toURL().openConnection();
        connection.setRequestProperty("Connection", "close");
        try (InputStream in = connection.getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
