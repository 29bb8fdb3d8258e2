package io.warpbay.examples.search;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.text.BusyException;
import io.warpbay.text.TextModels;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code GET /nearest?text=a+question&count=5} with a cosine and a document on each line. The context
 * parameters {@code model} and {@code tokenizer} name a sentence model's files, and {@code documents} a file in UTF-8
 * with one on each line.
 */
@WebServlet(value = "/nearest", loadOnStartup = 1)
public final class SearchServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private transient @Nullable Warpbay warpbay;
    private transient @Nullable TextIndex index;

    @Override
    public void init() throws ServletException {
        List<String> documents = documents(file("documents"));
        Path model = file("model");
        Path tokenizer = file("tokenizer");
        warpbay = Warpbay.start();
        try {
            Scope scope = warpbay.service(ArrayService.class).openScope();
            index = new TextIndex(scope, warpbay.service(TextModels.class).load(scope, model, tokenizer), documents);
        } catch (RuntimeException e) {
            // A servlet that fails to start is not destroyed.
            destroy();
            throw e;
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;charset=UTF-8");
        response.setHeader("X-Content-Type-Options", "nosniff");
        try {
            String text = Objects.requireNonNullElse(request.getParameter("text"), "");
            int count = Integer.parseInt(Objects.requireNonNullElse(request.getParameter("count"), "10")
                    .strip());
            if (text.isBlank() || count < 1) {
                throw new IllegalArgumentException("Give a text, and a count of at least 1");
            }
            for (TextIndex.Match match : requireNonNull(index).nearest(text, count)) {
                response.getWriter().print(match.cosine() + " " + match.document() + "\n");
            }
        } catch (IllegalArgumentException e) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            response.getWriter().print(e.getMessage() + ". Ask as in ?text=a+question&count=5\n");
        } catch (BusyException e) {
            response.setStatus(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
            response.getWriter().print("Too many requests wait. Try again later.\n");
        }
    }

    @Override
    public void destroy() {
        if (index != null) {
            index.close();
        }
        requireNonNull(warpbay).close();
    }

    private Path file(String parameter) throws ServletException {
        String name = getServletContext().getInitParameter(parameter);
        if (name == null) {
            throw new ServletException("Name a file in the context parameter '" + parameter + "'");
        }
        return Path.of(name.strip());
    }

    private static List<String> documents(Path file) throws ServletException {
        try {
            List<String> lines = Files.readString(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
            if (lines.isEmpty()) {
                throw new ServletException(file + " has no documents. Write one on each line.");
            }
            return lines;
        } catch (IOException e) {
            throw new ServletException("Cannot read " + file + " as text in UTF-8: " + e, e);
        }
    }
}
