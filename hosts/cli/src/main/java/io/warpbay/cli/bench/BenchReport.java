package io.warpbay.cli.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpbay.WarpbayException;
import io.warpbay.cli.programs.ProgramTiming;
import io.warpbay.cli.programs.WholeProgram;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rows of a benchmark, beside those of its peers. */
public final class BenchReport {
    /** How far two checks may lie apart, given that half precision rounds in other places in each peer. */
    private static final double TOLERANCE = 2e-3;

    private final JsonNode peers;
    private final ObjectNode root = JsonNodeFactory.instance.objectNode();
    private final List<String> lines = new ArrayList<>();
    private final List<String> disagreements = new ArrayList<>();

    /** Starts without rows. {@code peers} has the form of {@link #json()}. */
    public BenchReport(String device, int power, JsonNode peers) {
        this.peers = peers;
        root.put("device", device).put("elements", 1L << power);
        lines.add("Microseconds per call on " + device + ", with large arrays of 2^" + power
                + " elements, and the share of a copy's bandwidth:");
    }

    /** Adds a single operation, whose share is zero unless the memory is its limit. */
    public void add(Workload workload, double microseconds, double share) {
        addRow(workload.toString(), microseconds, share == 0 ? "" : Math.round(100 * share) + "%", "");
    }

    /** Adds a whole program. */
    public void add(WholeProgram program, ProgramTiming timing) {
        String name = program.toString();
        addRow(
                name,
                timing.microseconds(),
                "",
                String.format(
                        Locale.ROOT,
                        "  launches %d, first call %d ms, %d MiB, check %.6g",
                        timing.launches(),
                        timing.firstMillis(),
                        timing.peakBytes() >> 20,
                        timing.check()));
        row("checks", name).put("warpbay", timing.check());
        row("launches", name).put("warpbay", timing.launches());
        row("first_ms", name).put("warpbay", timing.firstMillis());
        row("peak_bytes", name).put("warpbay", timing.peakBytes());
        for (Map.Entry<String, JsonNode> peer : ofPeers("checks", name).properties()) {
            double expected = peer.getValue().asDouble();
            if (!(Math.abs(timing.check() - expected) <= TOLERANCE * Math.abs(expected))) {
                disagreements.add(
                        name + " has the check " + timing.check() + ", and in " + peer.getKey() + " " + expected);
            }
        }
    }

    /** Returns each figure, by workload and by who has measured it. */
    public ObjectNode json() {
        return root;
    }

    /** Returns the text. */
    public List<String> lines() {
        return lines;
    }

    /** Throws if a program's results differ from a peer's. */
    public void verify() {
        if (!disagreements.isEmpty()) {
            throw new WarpbayException(
                    String.join("; ", disagreements) + ". So the times cannot be compared. Give both the same sizes.");
        }
    }

    private void addRow(String name, double microseconds, String share, String rest) {
        double time = Math.round(100 * microseconds) / 100.0;
        row("microseconds", name).put("warpbay", time);
        lines.add(String.format(
                        Locale.ROOT,
                        "%-17s %10.2f %5s%s%s",
                        name,
                        time,
                        share,
                        comparison(time, ofPeers("microseconds", name)),
                        rest)
                .stripTrailing());
    }

    private ObjectNode row(String figure, String name) {
        ObjectNode row = root.withObjectProperty(figure).putObject(name);
        ofPeers(figure, name).properties().forEach(peer -> row.set(peer.getKey(), peer.getValue()));
        return row;
    }

    /** A peer has no variant that is compiled apart from its compiler. */
    private JsonNode ofPeers(String figure, String name) {
        JsonNode all = peers.path(figure);
        return all.path(all.has(name) ? name : name.replace("_compiled", ""));
    }

    private static String comparison(double time, JsonNode peers) {
        return peers.properties().stream()
                .min(Comparator.comparingDouble(peer -> peer.getValue().asDouble()))
                .map(best -> String.format(
                        Locale.ROOT,
                        "  %5.2f x %s (%.2f)",
                        time / best.getValue().asDouble(),
                        best.getKey(),
                        best.getValue().asDouble()))
                .orElse("");
    }
}
