package io.warpbay.embed;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.felix.framework.Felix;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.launch.Framework;
import org.slf4j.LoggerFactory;

/** All that refers to Felix's own classes, so that {@link FelixLoader} can define it beside them. */
final class FelixFactory implements Function<Map<String, String>, Framework> {
    @Override
    public Framework apply(Map<String, String> properties) {
        Map<String, Object> all = new HashMap<>(properties);
        all.put("felix.log.logger", new Log());
        return new Felix(all);
    }

    /** Keeps Felix's own messages off standard output. */
    private static final class Log extends org.apache.felix.framework.Logger {
        @Override
        protected void doLog(int level, String message, @Nullable Throwable cause) {
            LoggerFactory.getLogger(FelixFactory.class).warn("Felix: {}", message, cause);
        }
    }
}
