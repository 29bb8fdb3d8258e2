package io.warpbay.consumer;

import io.warpbay.array.ArrayService;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.JavaKernels;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The computation in a web application that has Warpbay inside it. */
public final class ComputeServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private final transient Warpbay warpbay = Warpbay.start();

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.getWriter()
                .print(Computation.run(warpbay.service(ArrayService.class), warpbay.service(JavaKernels.class)));
    }

    @Override
    public void destroy() {
        warpbay.close();
    }
}
