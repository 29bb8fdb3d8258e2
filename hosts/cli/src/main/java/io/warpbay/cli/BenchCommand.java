package io.warpbay.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.WarpbayException;
import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.cli.bench.BenchReport;
import io.warpbay.cli.bench.Benchmark;
import io.warpbay.cli.bench.Workload;
import io.warpbay.cli.programs.ProgramTiming;
import io.warpbay.cli.programs.WholeProgram;
import io.warpbay.device.DeviceKind;
import io.warpbay.dnn.Dnn;
import io.warpbay.embed.Warpbay;
import io.warpbay.profile.Profiler;
import io.warpbay.report.ReportService;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Time array workloads on the default device, and check their results.")
final class BenchCommand implements Callable<Integer> {
    private static final int GPU_POWER = 27;
    private static final int CPU_POWER = 18;

    @Parameters(
            paramLabel = "WORKLOAD",
            converter = Named.class,
            completionCandidates = Names.class,
            description = "Any of: ${COMPLETION-CANDIDATES}. Default: all single operations.")
    List<Object> named = new ArrayList<>();

    @Option(names = "--programs", description = "Time all whole programs.")
    boolean allPrograms;

    @Option(
            names = "--against",
            paramLabel = "FILE",
            description = "Compare with other results, in the form that --json prints.")
    @Nullable
    Path against;

    @Option(
            names = "--power",
            paramLabel = "N",
            converter = Power.class,
            description = "Give large arrays 2^N elements. Default: 27 on a GPU, 18 on the CPU.")
    @Nullable
    Integer chosenPower;

    @Mixin
    final Output output = new Output();

    @Override
    public Integer call() throws IOException {
        JsonNode peers = against == null ? Output.newObject() : peersIn(against);
        try (Warpbay warpbay = Starts.start(Map.of());
                Scope scope = warpbay.service(ArrayService.class).openScope()) {
            int power =
                    chosenPower != null ? chosenPower : scope.device().kind() == DeviceKind.CPU ? CPU_POWER : GPU_POWER;
            BenchReport report = new BenchReport(scope.device().name(), power, peers);
            Benchmark benchmark = new Benchmark(scope, power, () -> warpbay.service(Dnn.class));
            Map<Workload, Double> measured = new EnumMap<>(Workload.class);
            ToDoubleFunction<Workload> timeOf = workload -> measured.computeIfAbsent(workload, benchmark::microseconds);
            for (Object each : chosen(warpbay)) {
                if (each instanceof WholeProgram program) {
                    long shrink = 1L << Math.max(0, GPU_POWER - power);
                    report.add(program, ProgramTiming.of(program, scope, shrink, warpbay.service(Profiler.class)));
                } else if (each instanceof Workload workload) {
                    double time = timeOf.applyAsDouble(workload);
                    double copies = (double) workload.bytes(power) / (double) Workload.COPY.bytes(power);
                    report.add(workload, time, copies == 0 ? 0 : copies * timeOf.applyAsDouble(Workload.COPY) / time);
                }
            }
            output.print(report::json, report::lines);
            report.verify();
        }
        return CommandLine.ExitCode.OK;
    }

    private List<?> chosen(Warpbay warpbay) {
        if (allPrograms || !named.isEmpty()) {
            return Stream.concat(named.stream(), allPrograms ? WholeProgram.ALL.stream() : Stream.empty())
                    .distinct()
                    .toList();
        }
        boolean hasDnn = warpbay.service(ReportService.class).report().libraries().stream()
                .anyMatch(library -> library.active() && library.service().equals(Dnn.class.getName()));
        return Stream.of(Workload.values())
                .filter(each -> hasDnn || !each.needsDnn())
                .toList();
    }

    private static List<Object> all() {
        return Stream.<Object>concat(Stream.of(Workload.values()), WholeProgram.ALL.stream())
                .toList();
    }

    private static JsonNode peersIn(Path file) throws IOException {
        String advice = ". It must look like {\"microseconds\": {\"add\": {\"peer\": 532.1}}}.";
        try {
            JsonNode peers = new ObjectMapper().readTree(file.toFile());
            JsonNode times = peers.path("microseconds");
            if (!times.isObject()
                    || !times.valueStream()
                            .allMatch(
                                    row -> row.isObject() && row.valueStream().allMatch(time -> time.asDouble() > 0))) {
                throw new WarpbayException(file + " holds no times" + advice);
            }
            return peers;
        } catch (JsonProcessingException e) {
            throw new WarpbayException(file + " is not JSON" + advice, e);
        }
    }

    static final class Power implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.strip().matches("1\\d|2[0-8]")) {
                throw new CommandLine.TypeConversionException("'" + text + "' is no whole number from 10 to 28");
            }
            return Integer.valueOf(text.strip());
        }
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return all().stream().map(Object::toString).iterator();
        }
    }

    static final class Named implements CommandLine.ITypeConverter<Object> {
        @Override
        public Object convert(String name) {
            return all().stream()
                    .filter(each -> each.toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new CommandLine.TypeConversionException("'" + name + "' is none of " + all()));
        }
    }
}
