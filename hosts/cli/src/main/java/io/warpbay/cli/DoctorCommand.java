package io.warpbay.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.warpbay.cli.doctor.Finding;
import io.warpbay.cli.doctor.Supervisor;
import io.warpbay.cli.run.ChildJvm;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Check the whole stack, in a child process, and exit with 1 if something is at fault.")
final class DoctorCommand implements Callable<Integer> {
    @Option(names = "--repair", description = "Fetch damaged files of the cache again.")
    boolean repair;

    @Option(
            names = "--crash-env",
            description = "Only print the environment that makes NVIDIA's libraries write their own logs.")
    boolean crashEnvironment;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long one check may take. Default: 600.")
    int timeout = 600;

    @Mixin
    final Output output = new Output();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (crashEnvironment) {
            Map<String, String> variables = Starts.crashEnvironment(Optional.empty());
            ObjectNode json = Output.newObject();
            variables.forEach(json.putObject("environment")::put);
            output.print(
                    () -> json,
                    () -> variables.entrySet().stream().map(Object::toString).toList());
            return CommandLine.ExitCode.OK;
        }
        List<String> command = ChildJvm.command();
        Starts.LIBRARIES.forEach((key, value) -> command.add("-D" + key + "=" + value));
        List<Finding> findings = new Supervisor(command, Duration.ofSeconds(timeout), repair).examine();
        long faults = findings.stream()
                .filter(finding -> finding.status() == Finding.Status.FAULT)
                .count();
        ObjectNode json = Output.newObject().put("healthy", faults == 0);
        ArrayNode checks = json.putArray("checks");
        findings.forEach(finding -> checks.addObject()
                .put("name", finding.check())
                .put("status", finding.status().toString())
                .put("text", finding.text()));
        output.print(
                () -> json,
                () -> Stream.concat(
                                findings.stream()
                                        .map(finding -> "%-8s%s: %s"
                                                .formatted(finding.status(), finding.check(), finding.text())),
                                Stream.of(
                                        "",
                                        faults == 0
                                                ? "Nothing is at fault."
                                                : faults == 1
                                                        ? "One check found a fault."
                                                        : faults + " checks found faults."))
                        .toList());
        return faults == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
