package io.warpbay.springboot;

import io.warpbay.embed.Warpbay;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Boot 4 has moved the types of health checks. */
@Configuration(proxyBeanMethods = false)
class HealthBeans {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    static class Boot3 {
        @Bean
        @ConditionalOnMissingBean(name = "warpbayHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator warpbayHealthIndicator(Warpbay warpbay) {
            Readiness readiness = new Readiness(warpbay);
            return () -> {
                Readiness.State state = readiness.state();
                return org.springframework.boot.actuate.health.Health.status(state.status())
                        .withDetails(state.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static class Boot4 {
        @Bean
        @ConditionalOnMissingBean(name = "warpbayHealthIndicator")
        org.springframework.boot.health.contributor.HealthIndicator warpbayHealthIndicator(Warpbay warpbay) {
            Readiness readiness = new Readiness(warpbay);
            return () -> {
                Readiness.State state = readiness.state();
                return org.springframework.boot.health.contributor.Health.status(state.status())
                        .withDetails(state.details())
                        .build();
            };
        }
    }
}
