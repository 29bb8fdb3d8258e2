package io.warpbay.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.warpbay.standin.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The full tier has Kotlin's compiler in a folder. */
@Tag("full")
class KotlinTest {
    private static final Path KOTLIN = StandIn.checkout().resolve("itests/system/target/kotlin");

    @Test
    void lambdasAndKernelsGiveTheSameOnTheCpuAndOnAGpu(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("Prices.kt"), """
                import io.warpbay.array.*
                import io.warpbay.embed.Warpbay
                import io.warpbay.kernel.*
                import kotlin.math.*

                data class Rate(val factor: Float, val fee: Float) {
                    fun of(x: NDArray) = x.map { v: Float -> v * factor + fee }
                }
                object Rules { fun half(x: Float) = x / 2 }
                fun twice(x: Float) = x * 2

                class Kernels {
                    companion object {
                        @JvmStatic fun reverse(thread: GridThread, rate: Rate, x: FloatArray) {
                            val tile = thread.sharedFloats(3)
                            tile[thread.threadX()] = x[thread.threadX()].coerceIn(2f, 8f)
                            thread.barrier()
                            x[thread.threadX()] = rate.copy(0f, 1f).fee + tile[2 - thread.threadX()] * rate.factor
                            if (thread.threadX() == 0) println("first ${x[0]}")
                        }
                    }
                }

                fun main() = Warpbay.start().use { warpbay ->
                    warpbay.service(ArrayService::class.java).openScope().use { scope ->
                        val x = scope.array(floatArrayOf(1f, 4f, 9f))
                        val limit = 2.5f
                        var changing = 1f
                        listOf(
                            x.map { v: Float -> min(sqrt(v), limit).coerceIn(1.5f, 9f) },
                            x.map(LambdaFunctions.FloatUnary(::twice)),
                            x.map { v: Float -> Rules.half(v) },
                            Rate(10f, 1f).of(x),
                        ).forEach { println(it.toFloatArray().toList()) }
                        println(runCatching { x.map { v: Float -> v * changing } }.exceptionOrNull()!!.message!!.contains("into a val"))
                        warpbay.service(JavaKernels::class.java).compile(Kernels::class.java, "reverse").launch(Grid.of(1, 3), Rate(10f, 0f), x)
                        println(x.toFloatArray().toList())
                    }
                }
                """);
        String libraries;
        try (Stream<Path> jars = Files.list(StandIn.checkout().resolve("hosts/cli/target/lib"))) {
            libraries = Stream.concat(jars, Stream.of(KOTLIN.resolve("kotlin-stdlib.jar")))
                    .map(Path::toString)
                    .collect(Collectors.joining(":"));
        }
        new Child(folder)
                .java(
                        KOTLIN + "/*",
                        "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                        "-no-stdlib",
                        "-no-reflect",
                        "-jvm-target",
                        "17",
                        "-cp",
                        libraries,
                        "-d",
                        "classes",
                        "Prices.kt")
                .succeeded();

        for (Child child : List.of(new Child(folder).onCpu(), new Child(folder).inComputingWorker())) {
            assertThat(child.java("classes:" + libraries, "PricesKt")
                            .succeeded()
                            .out()
                            .lines())
                    .containsExactly(
                            "[1.5, 2.0, 2.5]",
                            "[2.0, 8.0, 18.0]",
                            "[0.5, 2.0, 4.5]",
                            "[11.0, 41.0, 91.0]",
                            "true",
                            "first 81.0",
                            "[81.0, 41.0, 21.0]");
        }
    }
}
