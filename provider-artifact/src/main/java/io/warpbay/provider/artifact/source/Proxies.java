package io.warpbay.provider.artifact.source;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLConnection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens connections through the JVM's proxy or, if it has none, the one that the usual environment variables name. */
record Proxies(Map<String, String> environment) {
    URLConnection connectionTo(URI address) throws IOException {
        Optional<URI> named = namedFor(address);
        if (named.isEmpty()) {
            return address.toURL().openConnection();
        }
        URI proxy = named.get();
        HttpURLConnection connection = (HttpURLConnection) address.toURL()
                .openConnection(new Proxy(
                        Proxy.Type.HTTP,
                        new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort())));
        if (proxy.getUserInfo() != null) {
            String[] login =
                    (proxy.getUserInfo().contains(":") ? proxy.getUserInfo() : proxy.getUserInfo() + ":").split(":", 2);
            connection.setAuthenticator(new Authenticator() {
                @Override
                protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                    return getRequestorType() == RequestorType.PROXY
                            ? new PasswordAuthentication(login[0], login[1].toCharArray())
                            : null;
                }
            });
        }
        return connection;
    }

    private Optional<URI> namedFor(URI address) throws IOException {
        String scheme = address.getScheme().toLowerCase(Locale.ROOT);
        Optional<String> text = variable(scheme + "_proxy");
        if (text.isEmpty()
                || address.getHost() == null
                || System.getProperty(scheme + ".proxyHost") != null
                || isExempt(address.getHost())) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    new URI(text.get().contains("://") ? text.get() : "http://" + text.get()).parseServerAuthority());
        } catch (URISyntaxException e) {
            // Without the cause, which would show a password.
            throw new IOException("the variable " + scheme + "_proxy is no URL such as http://proxy:3128");
        }
    }

    private boolean isExempt(String host) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(variable("no_proxy").orElse("").toLowerCase(Locale.ROOT))
                .map(entry -> entry.replaceAll("^\\*?\\.|:\\d+$", ""))
                .anyMatch(domain -> domain.equals("*") || ("." + host.toLowerCase(Locale.ROOT)).endsWith("." + domain));
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(each -> environment.getOrDefault(each, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
