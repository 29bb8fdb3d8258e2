package io.warpbay.system.hosts;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;

/**
 * Redeploys a web application beside a second one that stays. Its arguments are a count and the folders that
 * {@link ContainerHost} takes.
 */
public final class TomcatHost {
    private TomcatHost() {}

    public static void main(String[] args) throws Exception {
        Path base = Files.createTempDirectory("tomcat");
        String application = WebApplication.assemble(base.resolve("application"), Path.of(args[1]), Path.of(args[2]))
                .toString();
        ByteArrayOutputStream warnings = new ByteArrayOutputStream();
        Handler handler = new StreamHandler(warnings, new SimpleFormatter());
        Logger root = Logger.getLogger("");
        root.setLevel(Level.WARNING);
        root.addHandler(handler);
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(base.toString());
        tomcat.setAddDefaultWebXmlToWebapp(false);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getHost().setAutoDeploy(false);
        // Tomcat's periodic task borrows an application's class loader, and Tomcat then reports that as a leak.
        tomcat.getEngine().setBackgroundProcessorDelay(-1);
        tomcat.start();
        try {
            int port = tomcat.getConnector().getLocalPort();
            tomcat.addWebapp("/stays", application);
            List<WeakReference<ClassLoader>> old = new ArrayList<>();
            Footprint first = null;
            for (int round = 0; round < Integer.parseInt(args[0]); round++) {
                old.add(deployAndRemove(tomcat, application, port));
                Footprint.requireResult(WebApplication.ask(port, "/stays"));
                first = first == null ? Footprint.now() : first;
            }
            handler.flush();
            Footprint.require(warnings.size() == 0, warnings);
            Footprint.requireCollected(old);
            Footprint.now().requireNoMoreThan(first);
        } finally {
            tomcat.stop();
            tomcat.destroy();
        }
    }

    /** The first deployment is the first user of the GPU, and so the one that makes all that the process keeps. */
    private static WeakReference<ClassLoader> deployAndRemove(Tomcat tomcat, String application, int port)
            throws IOException {
        Context context = tomcat.addWebapp("/comes", application);
        Footprint.requireResult(WebApplication.ask(port, "/comes"));
        Footprint.requireResult(WebApplication.ask(port, "/stays"));
        WeakReference<ClassLoader> loader =
                new WeakReference<>(context.getLoader().getClassLoader());
        tomcat.getHost().removeChild(context);
        return loader;
    }
}
