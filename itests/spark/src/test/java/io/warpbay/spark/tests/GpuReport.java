package io.warpbay.spark.tests;

import io.warpbay.array.Scope;
import io.warpbay.report.ReportService;
import io.warpbay.spark.WarpbayTask;
import java.util.Collections;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;

/** An application whose tasks tell where they ran. */
public final class GpuReport {
    private GpuReport() {}

    public static void main(String[] args) {
        try (JavaSparkContext spark = new JavaSparkContext()) {
            spark.parallelize(Collections.nCopies(6, 0), 6)
                    .map(i -> {
                        Scope scope = WarpbayTask.scope();
                        long before = scope.device().memory().usedBytes();
                        scope.arange(1 << 16).square().eval();
                        return "task on "
                                + TaskContext.get().resourcesJMap().get("gpu").addresses()[0] + " "
                                + scope.device().id() + " "
                                + scope.device().uuid().orElseThrow() + " with " + before + " bytes left over, of "
                                + WarpbayTask.service(ReportService.class)
                                        .report()
                                        .devices()
                                        .size() + " devices, at home in "
                                + WarpbayTask.service(ReportService.class)
                                        .installation()
                                        .home();
                    })
                    .collect()
                    .forEach(System.out::println);
        }
    }
}
