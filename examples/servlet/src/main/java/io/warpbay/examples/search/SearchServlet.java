package io.warpbay.examples.search;

import static java.util.Objects.requireNonNull;

import io.warpbay.array.ArrayService;
import io.warpbay.embed.Warpbay;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code GET /nearest?vector=1,0,2&count=5} with a row and its cosine on each line. The context parameter
 * {@code vectors} names the {@code .npy} file to search.
 */
@WebServlet(value = "/nearest", loadOnStartup = 1)
public final class SearchServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private transient @Nullable Warpbay warpbay;
    private transient @Nullable VectorIndex index;

    @Override
    public void init() throws ServletException {
        String file = getServletContext().getInitParameter("vectors");
        if (file == null) {
            throw new ServletException("Name a .npy file in the context parameter 'vectors'");
        }
        warpbay = Warpbay.start();
        try {
            index = new VectorIndex(warpbay.service(ArrayService.class), Path.of(file.strip()));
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
            float[] vector = parse(Objects.requireNonNullElse(request.getParameter("vector"), ""));
            int count = Integer.parseInt(Objects.requireNonNullElse(request.getParameter("count"), "10")
                    .strip());
            for (VectorIndex.Match match : requireNonNull(index).nearest(vector, count)) {
                response.getWriter().print(match.row() + " " + match.cosine() + "\n");
            }
        } catch (IllegalArgumentException e) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            response.getWriter().print(e.getMessage() + ". Ask as in ?vector=1,0,2&count=5\n");
        }
    }

    @Override
    public void destroy() {
        if (index != null) {
            index.close();
        }
        requireNonNull(warpbay).close();
    }

    private static float[] parse(String text) {
        String[] numbers = text.split(",", -1);
        float[] vector = new float[numbers.length];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = Float.parseFloat(numbers[i]);
            if (!Float.isFinite(vector[i])) {
                throw new IllegalArgumentException("The vector's numbers must be finite");
            }
        }
        return vector;
    }
}
