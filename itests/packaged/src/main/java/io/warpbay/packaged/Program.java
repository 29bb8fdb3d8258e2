package io.warpbay.packaged;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.NDArray;
import io.warpbay.array.Scope;
import io.warpbay.device.DeviceKind;
import io.warpbay.embed.Warpbay;
import io.warpbay.report.ReportService;
import java.util.Arrays;

/** Uses the core bundles and those of two more jars, and reads its own bytecode. */
public final class Program {
    private Program() {}

    /** Prints the device and the libraries, and results that a real device gives as {@code [14, 20, 30, 44]} and 10. */
    public static void main(String[] args) {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            NDArray x = scope.array(new float[] {1, 2, 3, 4}).reshape(2, 2);
            NDArray product = x.map((float value) -> value + value).matmul(x);
            System.out.println(scope.device().id());
            warpbay.service(ReportService.class)
                    .report()
                    .libraries()
                    .forEach(library -> System.out.println(library.name() + " " + library.active()));
            System.out.println(Arrays.toString(product.astype(DType.INT32).toIntArray()));
            if (scope.device().kind() == DeviceKind.CPU) {
                // The Java libraries behind these could draw warnings of their own.
                System.out.println(
                        x.fftn().abs().max().multiply(x.det().sign().negative()).toDouble());
            }
        }
    }
}
