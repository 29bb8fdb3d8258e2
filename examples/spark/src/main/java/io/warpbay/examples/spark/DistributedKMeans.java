package io.warpbay.examples.spark;

import io.warpbay.spark.WarpbayPlugin;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Lloyd's k-means on a cluster, by the rules of {@code warpbay demo}. Its arguments are a text file with one row of
 * comma-separated numbers on each line, and the number of clusters.
 */
public final class DistributedKMeans {
    private static final int MOST_ROUNDS = 1000;

    private DistributedKMeans() {}

    /** Prints the clusters' sizes and their inertia, and each round to standard error. */
    public static void main(String[] args) {
        if (args.length != 2 || !args[1].matches("[1-9]\\d{0,5}")) {
            System.err.println("Usage: spark-submit kmeans.jar FILE.csv CLUSTERS");
            System.exit(2);
        }
        SparkConf conf =
                new SparkConf().setAppName("k-means").setIfMissing("spark.plugins", WarpbayPlugin.class.getName());
        try (JavaSparkContext spark = new JavaSparkContext(conf)) {
            JavaRDD<double[]> rows = spark.textFile(args[0], spark.defaultParallelism())
                    .filter(line -> !line.isBlank())
                    .map(DistributedKMeans::parse)
                    .cache();
            Totals result = fit(rows, Integer.parseInt(args[1]));
            System.out.println("Sizes:   " + Arrays.toString(result.sizes));
            System.out.printf(Locale.ROOT, "Inertia: %.2f%n", result.inertia);
        }
    }

    private static Totals fit(JavaRDD<double[]> rows, int clusters) {
        List<double[]> first = rows.take(clusters);
        if (first.size() < clusters || first.stream().anyMatch(row -> row.length != first.get(0).length)) {
            throw new IllegalArgumentException("The file must begin with " + clusters + " rows of one length");
        }
        double[] centres = first.stream().flatMapToDouble(Arrays::stream).toArray();
        for (int round = 1; round <= MOST_ROUNDS; round++) {
            double[] sent = centres;
            // Summed in the partitions' order, so that the result does not depend on which task ends first.
            Totals totals =
                    rows
                            .mapPartitions(part ->
                                    List.of(Totals.of(part, sent, clusters)).iterator())
                            .collect()
                            .stream()
                            .reduce(Totals::plus)
                            .orElseThrow();
            System.err.println("Round " + round + " is done");
            centres = totals.meansOr(sent);
            if (Arrays.equals(centres, sent)) {
                return totals;
            }
        }
        throw new ArithmeticException(
                "The clusters do not settle in " + MOST_ROUNDS + " rounds; try another number of them");
    }

    private static double[] parse(String line) {
        double[] row = Stream.of(line.replace("\uFEFF", "").split(",", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        if (!Arrays.stream(row).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("The data holds NaN or infinity; drop or fill in those rows first");
        }
        return row;
    }
}
