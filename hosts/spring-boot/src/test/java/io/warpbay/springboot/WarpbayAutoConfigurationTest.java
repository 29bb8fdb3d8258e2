package io.warpbay.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.warpbay.array.ArrayService;
import io.warpbay.array.Scope;
import io.warpbay.embed.Warpbay;
import io.warpbay.kernel.CudaKernels;
import io.warpbay.onnx.Precision;
import io.warpbay.report.Report;
import io.warpbay.report.ReportService;
import io.warpbay.text.Embedder;
import io.warpbay.text.EmbeddingOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class WarpbayAutoConfigurationTest {
    private static final String HEALTH_OF_3 = "org.springframework.boot.actuate.health";
    private static final String HEALTH_OF_4 = "org.springframework.boot.health";

    @TempDir
    Path home;

    @Test
    void propertiesAreSettingsAndServicesAreBeansUntilTheContextCloses() {
        List<Warpbay> started = new ArrayList<>();
        without(HEALTH_OF_4)
                .withPropertyValues(
                        "warpbay.download.sources[0]=file:/a",
                        "warpbay.download.sources[1]=file:/b",
                        "warpbay.tenant.quota.my-app=1GB")
                .run(context -> {
                    try (Scope scope = context.getBean(ArrayService.class).openScope()) {
                        assertThat(scope.arange(4).sum().toLong()).isEqualTo(6);
                    }
                    assertThat(context.getBean(ReportService.class).report().settings())
                            .map(setting -> setting.key() + "=" + setting.value())
                            .contains("warpbay.download.sources=file:/a,file:/b", "warpbay.tenant.quota.my-app=1GB");
                    assertThat(context.getBean(HealthIndicator.class)
                                    .health()
                                    .getStatus()
                                    .getCode())
                            .isEqualTo("UP");
                    assertThatThrownBy(() -> context.getBean(CudaKernels.class))
                            .hasMessageContaining("CudaKernels is not available");
                    assertThat(context).doesNotHaveBean(Embedder.class);
                    started.add(context.getBean(Warpbay.class));
                });
        assertThatThrownBy(() -> started.get(0).service(ArrayService.class)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aMissingGpuIsDownInBoot4() {
        without(HEALTH_OF_3)
                .withPropertyValues("warpbay.device=cuda", "warpbay.driver.path=" + home.resolve("none"))
                .run(context -> {
                    context.getBean(ReportService.class).report();
                    var health = context.getBean(org.springframework.boot.health.contributor.HealthIndicator.class)
                            .health();
                    assertThat(health.getStatus().getCode()).isEqualTo("DOWN");
                    assertThat(health.getDetails().get("problem")).asString().contains("none");
                });
    }

    @Test
    void aWorkerThatIsAwayIsOutOfService() {
        Report.Worker worker = new Report.Worker(Report.Worker.State.SUSPENDED, OptionalLong.empty(), 0, List.of());
        Report report = new Report(
                Report.Condition.FAILED,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Optional.of(worker));
        assertThat(Readiness.stateOf(report).status()).isEqualTo("OUT_OF_SERVICE");
    }

    @Test
    void aModelServesBothFrameworks() {
        without(HEALTH_OF_4)
                .withPropertyValues(
                        "warpbay.embedding.model=classpath:all-minilm-l6-v2.onnx",
                        "warpbay.embedding.tokenizer=classpath:all-minilm-l6-v2-tokenizer.json",
                        "warpbay.embedding.max-tokens=8")
                .run(context -> assertThat(context.getBean(org.springframework.ai.embedding.EmbeddingModel.class)
                                .embed("rain"))
                        .hasSize(384)
                        .containsExactly(context.getBean(dev.langchain4j.model.embedding.EmbeddingModel.class)
                                .embed("rain")
                                .content()
                                .vector()));
    }

    @Test
    void eachPropertyHasCompletion() throws IOException {
        Map<String, String> embedding = Map.of(
                "pooling",
                "cls",
                "normalize",
                "false",
                "precision",
                "half",
                "max-tokens",
                "9",
                "truncate",
                "true",
                "max-batch",
                "2",
                "max-queued",
                "3",
                "max-wait",
                "4s");
        Map<String, String> named = embedding.entrySet().stream()
                .collect(Collectors.toMap(each -> "warpbay.embedding." + each.getKey(), Map.Entry::getValue));
        assertThat(EmbeddingBeans.options(new Binder(new MapConfigurationPropertySource(named))))
                .isEqualTo(new EmbeddingOptions(
                        EmbeddingOptions.Pooling.CLS,
                        false,
                        Precision.HALF,
                        OptionalInt.of(9),
                        true,
                        2,
                        3,
                        Duration.ofSeconds(4)));
        String metatype = Files.readString(Path.of(
                System.getProperty("checkout"), "bundles/runtime/src/main/resources/OSGI-INF/metatype/io.warpbay.xml"));
        List<String> settings = Pattern.compile("<AD id=\"(.*?)\"")
                .matcher(metatype)
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(new ObjectMapper()
                        .readTree(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json")
                                .toFile())
                        .findValuesAsText("name"))
                .containsAll(settings)
                .containsAll(named.keySet())
                .hasSize(settings.size() + named.size() + 2);
    }

    private ApplicationContextRunner without(String hiddenPackage) {
        return new ApplicationContextRunner()
                .withClassLoader(new FilteredClassLoader(hiddenPackage))
                .withConfiguration(AutoConfigurations.of(WarpbayAutoConfiguration.class))
                .withPropertyValues("warpbay.device=cpu", "warpbay.offline=true", "warpbay.home=" + home);
    }
}
