package io.warpbay.springboot;

import io.warpbay.embed.Warpbay;
import io.warpbay.micrometer.WarpbayMetrics;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/**
 * Starts Warpbay with the application's properties. Spring closes it after the web server, and after the beans that use
 * it.
 */
@AutoConfiguration
@Import({ServiceBeans.class, HealthBeans.class, EmbeddingBeans.class})
public class WarpbayAutoConfiguration {
    /** How Spring names an item of a list in YAML. */
    private static final Pattern ITEM =
            Pattern.compile("(warpbay\\.(download\\.sources|libraries\\.\\w+|debug))\\.\\d+");

    @Bean
    @ConditionalOnMissingBean
    Warpbay warpbay(Environment environment) {
        Map<String, String> settings = new HashMap<>();
        Binder.get(environment)
                .bind("warpbay", Bindable.mapOf(String.class, String.class))
                .orElse(Map.of())
                .forEach((name, value) -> settings.merge(
                        ITEM.matcher("warpbay." + name).replaceFirst("$1"),
                        value,
                        (earlier, later) -> earlier + "," + later));
        return Warpbay.start(settings);
    }

    @Bean
    @ConditionalOnMissingBean
    WarpbayMetrics warpbayMetrics(Warpbay warpbay) {
        return new WarpbayMetrics(warpbay);
    }
}
