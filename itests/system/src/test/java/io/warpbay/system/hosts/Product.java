package io.warpbay.system.hosts;

import io.warpbay.array.ArrayService;
import io.warpbay.array.DType;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;

/** The least of programs that need the driver, the compiler and cuBLAS. */
public final class Product {
    private Product() {}

    public static void main(String[] args) {
        try (Warpbay warpbay = Warpbay.start();
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            scope.eye(DType.FLOAT32, 99, 99)
                    .matmul(scope.ones(DType.FLOAT32, 99, 99))
                    .toFloatArray();
        }
    }
}
