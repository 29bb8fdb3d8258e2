package io.warpbay.system;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** What Logback gets from Warpbay, at every level. */
final class Heard extends UnsynchronizedAppenderBase<ILoggingEvent> {
    final List<ILoggingEvent> events = new CopyOnWriteArrayList<>();
    volatile Consumer<ILoggingEvent> reaction = event -> {};

    Heard() {
        start();
        logger("io.warpbay").addAppender(this);
        logger("io.warpbay").setAdditive(false);
        logger("io.warpbay").setLevel(Level.DEBUG);
    }

    static Logger logger(String name) {
        return (Logger) LoggerFactory.getLogger(name);
    }

    List<ILoggingEvent> from(String source) {
        return events.stream()
                .filter(event -> event.getLoggerName().equals("io.warpbay.log." + source))
                .toList();
    }

    List<String> textsAt(Level level) {
        return events.stream()
                .filter(event -> event.getLevel() == level)
                .map(ILoggingEvent::getFormattedMessage)
                .toList();
    }

    @Override
    protected void append(ILoggingEvent event) {
        event.prepareForDeferredProcessing();
        events.add(event);
        reaction.accept(event);
    }
}
